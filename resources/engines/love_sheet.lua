-- Written by Cyclewright, for cyclewright.lua. A frame is a rectangle of a page, and ox, oy is the pivot within it.
-- The cell, boxes and attachment points are in px from the pivot.
return {
  pages = {«pages»},
  filter = "«filter»",
  snapsToPixels = «isPixelArt»,
  cell = {«cell»},
  animations = {
«animations»  },
}
