import {
  Bookmark,
  Box,
  BrickWall,
  Camera,
  Check,
  Circle,
  CircleDot,
  CircleHelp,
  CloudSun,
  Dices,
  Earth,
  Eraser,
  Grid3x3,
  Hammer,
  Lamp,
  Link,
  Map as MapIcon,
  Microscope,
  Moon,
  Paintbrush,
  Pipette,
  Redo2,
  Search,
  Shovel,
  Slash,
  Square,
  Stamp,
  Undo2,
  Video,
  Volume2,
  VolumeX,
  type IconNode,
} from "lucide";
import { h } from "preact";

const actionIcons: Record<string, IconNode> = {
  add: BrickWall,
  anotherVillage: Dices,
  ball: Circle,
  bookmarks: Bookmark,
  box: Square,
  build: Hammer,
  camera: Video,
  copyLink: Link,
  dig: Shovel,
  done: Check,
  grid: Grid3x3,
  help: CircleHelp,
  inspect: Microscope,
  lamp: Lamp,
  line: Slash,
  map: MapIcon,
  mute: Volume2,
  night: Moon,
  paint: Paintbrush,
  pick: Pipette,
  randomJump: Dices,
  redo: Redo2,
  remove: Eraser,
  saves: Earth,
  screenshot: Camera,
  search: Search,
  stamp: Stamp,
  undo: Undo2,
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
