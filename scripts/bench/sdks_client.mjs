// Makes one order with a vendor's own SDK, at the fake whose address is given: CASE ADDRESS KEY PICTURE.
import { readFileSync } from 'node:fs';
import { createFalClient } from '@fal-ai/client';
import { GoogleGenAI } from '@google/genai';
import RunwayML from '@runwayml/sdk';
import OpenAI from 'openai';
import Replicate from 'replicate';

const [name, address, key, path] = process.argv.slice(2);
const openFetch = globalThis.fetch;
globalThis.fetch = (target, options) => {
  const url = new URL(target.url ?? target);
  if (url.origin !== address && url.protocol !== 'data:') throw new Error(`${url.origin} is not the fake`);
  return openFetch(target, options);
};

const prompt = 'A fox walks, "à la" café 狐';
const seed = 7;
const bytes = readFileSync(path);
const picture = new File([bytes], 'still.png', { type: 'image/png' });
const dataUri = `data:image/png;base64,${bytes.toString('base64')}`;
const openai = () => new OpenAI({ apiKey: key, baseURL: `${address}/v1` });

async function orderFromFal(model, inputWith) {
  const fal = createFalClient({
    credentials: key,
    requestMiddleware: async (request) => ({ ...request, url: request.url.replace(/^https:\/\/[^/]+/, address) }),
  });
  const { request_id: requestId } = await fal.queue.submit(model, { input: await inputWith(fal.storage) });
  while ((await fal.queue.status(model, { requestId })).status !== 'COMPLETED');
  await fal.queue.result(model, { requestId });
}

async function orderFromReplicate(order) {
  const replicate = new Replicate({ auth: key, baseUrl: `${address}/v1` });
  await replicate.wait(await replicate.predictions.create(order));
}

const gptImage = { model: 'gpt-image-2.6-flare', prompt, n: 1, output_format: 'png', quality: 'low' };
const orders = {
  'fal picture': () => orderFromFal('fal-ai/z-image/turbo', () => ({
    prompt, seed, image_size: 'square_hd', num_images: 1, num_inference_steps: 8, output_format: 'png',
    enable_prompt_expansion: false,
  })),
  'fal clip': () => orderFromFal('fal-ai/kling-video/v3/pro/image-to-video', async (storage) => {
    const url = await storage.upload(picture);
    return { prompt, start_image_url: url, end_image_url: url, duration: '3', generate_audio: false, cfg_scale: 0.5 };
  }),
  'replicate clip': () => orderFromReplicate({
    model: 'minimax/hailuo-2.3', input: { prompt, first_frame_image: picture, duration: 6, resolution: '768p' },
  }),
  'replicate version': () => orderFromReplicate({ version: 'a'.repeat(64), input: { prompt } }),
  'openai picture': () => openai().images.generate({ ...gptImage, size: '1024x1024' }),
  'openai edit': () => openai().images.edit({ ...gptImage, size: 'auto', image: [picture] }),
  'openai chat': () => openai().chat.completions.create({
    model: 'gpt-5.4-mini',
    messages: [{ role: 'system', content: 'Be brief' }, { role: 'user', content: prompt }],
    response_format: { type: 'json_schema', json_schema: { name: 'answer', schema: { type: 'object' }, strict: false } },
  }),
  'gemini edit': () => new GoogleGenAI({ apiKey: key, httpOptions: { baseUrl: address } }).models.generateContent({
    model: 'gemini-3.1-flash-image',
    contents: [{ text: prompt }, { inlineData: { mimeType: 'image/png', data: bytes.toString('base64') } }],
    config: { seed, responseModalities: ['IMAGE'], imageConfig: { aspectRatio: '1:1', imageSize: '1K' } },
  }),
  'runway clip': async () => {
    const runway = new RunwayML({ apiKey: key, baseURL: address });
    const { id } = await runway.imageToVideo.create({
      model: 'gen4.5', promptText: prompt, promptImage: dataUri, duration: 2, ratio: '832:1104', seed,
    });
    while ((await runway.tasks.retrieve(id)).status !== 'SUCCEEDED');
  },
};
await orders[name]();
