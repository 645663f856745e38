// Gets the program, from the site or from the page itself. It is sent as xz.

/** The low byte of each character. @param {string} text */
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

/** @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>} */
async function programStream() {
  const carried = document.getElementById("program")?.textContent;
  if (carried) return new Blob([bytesOf(atob(carried))]).stream();
  const response = await fetch(element("window").dataset.program ?? "");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return response.body;
}

/** Compiles the program as it arrives, and keeps its bytes for saving a page. */
async function loadProgram() {
  const compressed = new Uint8Array(Number(element("window").dataset.bytes));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      compressed.set(chunk, received);
      received += chunk.length;
      cover.showProgress(received / compressed.length);
      controller.enqueue(chunk);
    },
  });
  const { XzReadableStream } = Reflect.get(window, "xz-decompress");
  const stream = new XzReadableStream((await programStream()).pipeThrough(counter));
  const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  return { module: await WebAssembly.compileStreaming(response), compressed };
}
