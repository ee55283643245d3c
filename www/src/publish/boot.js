// Starts the single HTML file: unpacks what it carries, then runs the app. It is copied in as text.

/** @type {{ site?: string, files: Record<string, string> }} */
const { site, files: packed } = JSON.parse(document.getElementById("carried")?.textContent ?? "");

/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

/** @type {(address: string) => Promise<Response>} */
const unpacked = async (address) =>
  new Response((await fetch(address)).body?.pipeThrough(new DecompressionStream("gzip")));

/** @type {Record<string, string>} */
const files = {};
for (const [name, address] of Object.entries(packed)) {
  const bytes = await (await unpacked(address)).arrayBuffer();
  const type = TYPES[name.split(".").pop() ?? ""];
  files[name] = URL.createObjectURL(new Blob([bytes], { type }));
}
Object.assign(globalThis, { carried: { site, files } });

// A page on a disk may start no module worker. The built workers are plain scripts anyway.
globalThis.Worker = class extends Worker {
  /** @param {string | URL} address */
  constructor(address) {
    super(address);
  }
};

/** @type {(tag: string, properties: object) => void} */
const add = (tag, properties) =>
  document.head.append(Object.assign(document.createElement(tag), properties));
/** @type {(address: string) => Promise<string>} */
const text = async (address) => (await fetch(address)).text();

add("link", { rel: "icon", href: files["icon.svg"] });
for (const [name, address] of Object.entries(files)) {
  if (name.endsWith(".css")) add("style", { textContent: await text(address) });
}
add("script", { type: "module", textContent: await text(Object.values(files)[0] ?? "") });

export {};
