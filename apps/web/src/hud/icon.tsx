import {
  Aperture,
  Bookmark,
  Box,
  BrickWall,
  Camera,
  Check,
  Circle,
  CircleDot,
  CircleHelp,
  Clapperboard,
  CloudSun,
  Cylinder,
  Dices,
  Download,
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
  Wallpaper,
  X,
  type IconNode,
} from "lucide";
import { h } from "preact";

const actionIcons: Record<string, IconNode> = {
  add: BrickWall,
  anotherVillage: Dices,
  backdrop: Wallpaper,
  ball: Circle,
  bookmarks: Bookmark,
  box: Square,
  build: Hammer,
  camera: Video,
  cancel: X,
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
  ortho: Box,
  paint: Paintbrush,
  photo: Aperture,
  pick: Pipette,
  randomJump: Dices,
  redo: Redo2,
  remove: Eraser,
  saves: Earth,
  sceneCamera: Clapperboard,
  screenshot: Camera,
  search: Search,
  shoot: Download,
  stage: Cylinder,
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
