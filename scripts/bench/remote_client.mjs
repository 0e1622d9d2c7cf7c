// node remote_client.mjs PROGRAM FOLDER ERA RUNS: the official client makes sheets, and prints what it got as JSON.
const [program, folder, era, runs] = process.argv.slice(2);
const isFirstMajor = era === "sdk-1";
const { Client } = await import(isFirstMajor ? "@modelcontextprotocol/sdk/client/index.js" : "@modelcontextprotocol/client");
const { StdioClientTransport } = await import(
  isFirstMajor ? "@modelcontextprotocol/sdk/client/stdio.js" : "@modelcontextprotocol/client/stdio");

const pinned = era === "2026-07-28" ? { versionNegotiation: { mode: { pin: era } } } : {};
const client = new Client({ name: "bench", version: "1" }, pinned);
await client.connect(new StdioClientTransport({ command: program, args: ["mcp", folder] }));
const { tools } = await client.listTools();

const added = [];
let notices = 0, pictures = 0;
for (let run = 0; run < Number(runs); ++run) {
  const call = { name: "spritify", arguments: { input: ["walk.mp4"], out: era } };
  const options = { onprogress: () => ++notices };
  const start = performance.now();
  const result = await (isFirstMajor ? client.callTool(call, undefined, options) : client.callTool(call, options));
  const ms = performance.now() - start;
  if (result.isError) throw new Error(result.content[0].text);
  pictures += result.content.filter((part) => part.type === "image").length;
  added.push(ms - 1000 * Object.values(result.structuredContent.result.seconds).reduce((sum, each) => sum + each));
}
await client.close();
console.log(JSON.stringify({ tools: tools.length, notices, pictures, added }));
