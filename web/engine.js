// Runs loops. Their engine is a module with a memory of its own, so whatever a loop does to it, the
// program goes on. Most visits need none, so it is fetched when a loop first runs.

/** @typedef {{ job: Uint8Array, outcome: Uint8Array }} Run */

/**
 * A worker is given this function's text, so it may use only its arguments and the bindings.
 * @param {{ address: string, carried?: string }} source
 * @param {(isWaiting: boolean) => void} onWait
 */
function engineHost(source, onWait) {
  /** Its memory never shrinks, so one that has grown past this many bytes is not used again. */
  const MOST_KEPT = 48 << 20;
  /** @type {WebAssembly.Module | undefined} */
  let module;
  /** @type {{ bindings: EngineBindings, memory: WebAssembly.Memory } | undefined} */
  let idle;
  /** @type {Run | undefined} */
  let rehearsed;

  /** The program is in the middle of a build, which cannot wait for a promise. */
  function download() {
    const request = new XMLHttpRequest();
    request.open("GET", source.address, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    onWait(true);
    try {
      request.send();
    } finally {
      onWait(false);
    }
    if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
    return request.responseText;
  }

  return {
    siteEngine: () => bytesOf(source.carried ? atob(source.carried) : download()),
    hasEngine: () => module !== undefined,

    /** @param {Uint8Array<ArrayBuffer>} wasm */
    compileEngine(wasm) {
      module = new WebAssembly.Module(wasm);
    },

    /** A slow run that a worker has made need not hold up the page too. @param {Run} [run] */
    expectRun(run) {
      rehearsed = run;
    },

    /**
     * @param {Uint8Array} job
     * @param {() => boolean} isOverdue
     */
    runEngine(job, isOverdue) {
      const known = rehearsed;
      if (known?.job.length === job.length && known.job.every((byte, at) => byte === job[at])) {
        rehearsed = undefined;
        return known.outcome;
      }
      const bindings = idle?.bindings ?? newEngineBindings();
      const { memory } = idle ?? bindings.initSync({ module });
      idle = undefined;
      const outcome = bindings.run(job, isOverdue);
      if (memory.buffer.byteLength <= MOST_KEPT) idle = { bindings, memory };
      return outcome;
    },
  };
}

const engineSource = {
  // A link makes the address whole, as a worker needs it.
  address: Object.assign(document.createElement("a"), { href: element("window").dataset.engine })
    .href,
  carried: document.getElementById("engine")?.textContent,
};
