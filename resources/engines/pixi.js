// Written by Cyclewright for PixiJS 8. With the exported files in art/, a game does this:
//
//   import * as PIXI from "pixi.js";
//   import * as character from «import»;
//
//   const Character = await character.load(PIXI, "art/");
//   const sprite = app.stage.addChild(new Character());
//   sprite.position.set(100, 200);  // where the pivot goes
//   sprite.on("spriteevent", (event) => console.log(event));
//   sprite.playAnimation(«first»);
//
// sprite.marks has the frame's events, boxes and attachments, in px from the pivot. sprite.strideSpeed is in px a second.

export const names = [«names»];
const pages = [«pages»];
const isSmooth = «isSmooth»;
const snapsToPixels = «isPixelArt»;

// Gives a kind of AnimatedSprite, which starts by playing the first animation.
export async function load({ Assets, AnimatedSprite }, folder = "") {
  const textureOptions = { scaleMode: isSmooth ? "linear" : "nearest" };
  const sheets = await Promise.all(pages.map((page) => Assets.load({
    src: `${folder}${page}.json`,
    // Every sheet has a frame "0", and PixiJS has one cache for all.
    data: { cachePrefix: `${folder}${page}/`, imageFilename: `${page}.png`, textureOptions },
  })));
  const animations = readAnimations(sheets.map((sheet) => sheet.data));
  const timed = ({ frames }) => frames.map(({ page, key, duration }) => ({ texture: sheets[page].textures[key], time: duration }));

  return class extends AnimatedSprite {
    #run;

    constructor(options) {
      super({ roundPixels: snapsToPixels, ...options, textures: timed(animations.get(names[0])), updateAnchor: true });
      this.playAnimation(names[0]);
    }

    get animationName() { return this.#run.name; }
    get strideSpeed() { return this.#run.strideSpeed; }
    get marks() { return this.#run.frames[this.currentFrame].marks; }

    // Does nothing if that animation is still playing, unless `restarts`.
    playAnimation(name, restarts = false) {
      if (!animations.has(name)) throw new Error(`The sheet has no animation called ${name}`);
      if (name === this.#run?.name && this.playing && !restarts) return;
      this.#run = { ...animations.get(name), name, isNew: true };
      this.loop = this.#run.loops;
      this.textures = timed(this.#run);
      this.play();
    }

    // Also sends the events of frames that were too short to be drawn.
    update(ticker) {
      const run = this.#run;
      let frame = run.isNew ? this.currentFrame - 1 : this.currentFrame;
      run.isNew = false;
      super.update(ticker);
      if (this.destroyed || this.animationSpeed < 0) return;
      const last = run === this.#run ? this.currentFrame : run.loops ? frame : run.frames.length - 1;
      while (frame !== last) {
        frame = (frame + 1) % run.frames.length;
        for (const event of run.frames[frame].marks.events) this.emit("spriteevent", event);
      }
    }
  };
}

«reader»