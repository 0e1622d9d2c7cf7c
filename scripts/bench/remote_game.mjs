// node remote_game.mjs JUDGES GAME PICTURE: plays the manual's page in Chromium, and prints what the fox did as JSON.
import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [judges, game, picture] = process.argv.slice(2);
const { installed, withPage } = await import(pathToFileURL(`${judges}/lib/browser.mjs`));
const files = { "/phaser.min.js": installed("phaser/dist/phaser.min.js"), "/favicon.ico": "" };
for (const name of ["index.html", ...fs.readdirSync(`${game}/art`).map((each) => `art/${each}`)])
  files[`/${name}`] = fs.readFileSync(`${game}/${name}`);

const log = { errors: [], warnings: [] };
const seen = await withPage(files, log, async (page) => {
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.fox);
  const walk = await page.evaluate(() => {
    const { fox } = game.scene.scenes[0], from = fox.x, poses = new Set(), steps = 120, ms = 1000 / 60;
    game.loop.sleep();  // stepped by hand, so that a busy machine gives the same
    for (let step = 0; step < steps; ++step) {
      game.step(game.loop.time + step * ms, ms);
      poses.add(fox.frame.name);
    }
    return { poses: poses.size, speed: (fox.x - from) / (steps * ms / 1000), strideSpeed: fox.strideSpeed };
  });
  await page.locator("canvas").screenshot({ path: picture });
  return walk;
});
console.log(JSON.stringify({ ...seen, complaints: [...log.errors, ...log.warnings] }));
