import {
  Bookmark,
  Box,
  Camera,
  CircleDot,
  CircleHelp,
  CloudSun,
  Dices,
  Link,
  Map as MapIcon,
  Microscope,
  Moon,
  Search,
  Video,
  Volume2,
  VolumeX,
  type IconNode,
} from "lucide";
import { h } from "preact";

const actionIcons: Record<string, IconNode> = {
  anotherVillage: Dices,
  bookmarks: Bookmark,
  camera: Video,
  copyLink: Link,
  help: CircleHelp,
  inspect: Microscope,
  map: MapIcon,
  mute: Volume2,
  night: Moon,
  randomJump: Dices,
  screenshot: Camera,
  search: Search,
  unmute: VolumeX,
  voxelSize: Box,
  weather: CloudSun,
};

export function iconOf(action: string): IconNode {
  return actionIcons[action] ?? CircleDot;
}

/** An ornament: what holds it has the label. */
export function Icon({ shape }: { shape: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {shape.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
