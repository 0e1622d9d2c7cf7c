// Written by Cyclewright for Phaser 3.90 and 4. With the exported files in art/, a scene does this:
//
//   import * as character from «import»;
//
//   preload() { character.preload(this, "art/"); }
//   create() {
//     const sprite = character.addSprite(this, 100, 200);  // where the pivot goes
//     sprite.on("spriteevent", (event) => console.log(event));
//     sprite.play(«first»);
//   }
//
// sprite.marks has the frame's events, boxes and attachments, in px from the pivot. sprite.strideSpeed is in px a second.

export const names = [«names»];
const pages = [«pages»];
const isSmooth = «isSmooth»;
const snapsToPixels = «isPixelArt»;

export function preload(scene, folder = "") {
  for (const page of pages) scene.load.aseprite(page, `${folder}${page}.png`, `${folder}${page}.json`);
}

// The animations belong to the sprite, so another character can have the same names. It plays the first.
export function addSprite(scene, x, y) {
  const animations = readAnimations(pages.map((page) => scene.cache.json.get(page)));
  for (const page of pages) scene.textures.get(page).setFilter(isSmooth ? 0 : 1);  // LINEAR or NEAREST
  if (snapsToPixels) scene.cameras.main.setRoundPixels(true);
  const sprite = scene.add.sprite(x, y, pages[0], "0");
  for (const [name, { loops, frames }] of animations)
    sprite.anims.create({
      key: name,
      frames: frames.map(({ page, key, duration }) => ({ key: pages[page], frame: key, duration })),
      duration: frames.reduce((sum, frame) => sum + frame.duration, 0),
      repeat: loops ? -1 : 0,
    });
  const announce = (playing, shown) => {
    const animation = animations.get(playing.key);
    if (!animation) return;  // one of the game's own
    sprite.strideSpeed = animation.strideSpeed;
    sprite.marks = animation.frames[shown.index - 1].marks;
    for (const event of sprite.marks.events) sprite.emit("spriteevent", event);
  };
  return sprite.on("animationstart", announce).on("animationupdate", announce).play(names[0]);
}

«reader»