// Tries a stranger's link in a worker, which can be stopped, before the page's own thread opens it.

/** In milliseconds: for one frame, and for all the steps of a lesson. */
const LONGEST_FRAME = 1200;
const LONGEST_REHEARSAL = 15000;

/**
 * The worker's own code, which follows the bindings. It keeps no files.
 * @param {typeof engineSource} source
 */
function understudy(source) {
  const nothing = () => {};
  let isWarm = false;
  const engine = engineHost(source, (isWaiting) => postMessage(isWaiting ? "waiting" : "frame"));
  /** In milliseconds. A quicker run may have had only the rest of a scene's time. */
  const SLOW_RUN = 400;
  /** @type {typeof engine.runEngine} */
  const runEngine = (given, isOverdue) => {
    // It is a view of the program's memory, which may move.
    const [job, start] = [given.slice(), performance.now()];
    const outcome = engine.runEngine(job, isOverdue);
    if (performance.now() - start > SLOW_RUN) postMessage({ job, outcome });
    return outcome;
  };
  const host = { ...engine, runEngine, keep: nothing, forget: nothing, crashed: nothing };
  Object.assign(self, { host });
  self.onmessage = async ({ data: { module, address, settings } }) => {
    await wasm_bindgen({ module_or_path: module });
    // What any first scene costs, on a slow phone above all, is not the link's doing.
    if (!isWarm) wasm_bindgen.rehearse("grid", undefined, nothing);
    isWarm = true;
    postMessage("frame");
    try {
      wasm_bindgen.rehearse(address, settings, () => postMessage("frame"));
      postMessage("quick");
    } catch {
      postMessage("crashed");
    }
  };
}

const rehearsal = {
  /** @type {Worker | undefined} */
  idle: undefined,

  hire() {
    const start = `(${understudy})(${JSON.stringify(engineSource)})`;
    const code = [element("bindings").textContent, bytesOf, engineHost, start].join(";\n");
    return new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  },

  /**
   * @param {WebAssembly.Module} module
   * @param {string} address
   * @param {string} [settings]
   * @returns {Promise<"quick" | "slow" | "crashed" | "untried">}
   */
  run(module, address, settings) {
    return new Promise((resolve) => {
      const worker = this.idle ?? this.hire();
      this.idle = undefined;
      host.expectRun(undefined);
      /** @param {"quick" | "slow" | "crashed" | "untried"} verdict */
      const end = (verdict) => {
        [frameTimer, wholeTimer].forEach((timer) => clearTimeout(timer));
        if (verdict === "quick" && !this.idle) this.idle = worker;
        else worker.terminate();
        resolve(verdict);
      };
      const wholeTimer = setTimeout(() => end("slow"), LONGEST_REHEARSAL);
      let frameTimer = wholeTimer;
      worker.onerror = worker.onmessageerror = () => end("untried");
      worker.onmessage = ({ data }) => {
        if (data.job) return host.expectRun(data);
        if (data !== "frame" && data !== "waiting") return end(data);
        if (frameTimer !== wholeTimer) clearTimeout(frameTimer);
        // A slow network is not the link's doing.
        if (data === "frame") frameTimer = setTimeout(() => end("slow"), LONGEST_FRAME);
      };
      worker.postMessage({ module, address, settings });
    });
  },
};
