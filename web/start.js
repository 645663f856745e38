// Starts the program, and gives the page `window.chalkmesh`.

const HELD_BACK = {
  slow: "would stop the page for over a second at a time, which is the browser's limit",
  crashed: "makes Chalkmesh fail, or needs more memory than a browser has",
};

let linksAskedFor = 0;

const carriedLink = document.getElementById("link")?.textContent;

/** A saved page has a link of its own, to which the address may add a step or `embed`. */
function startingLink() {
  const typed = location.hash.slice(1);
  if (!carriedLink) return typed;
  return /^(&|step=|embed\b|$)/.test(typed)
    ? [carriedLink, typed.replace(/^&/, "")].filter(Boolean).join("&")
    : typed;
}

/**
 * The address lags behind the typing, and a reload has taken it before the page hears that it is
 * going. So the tab keeps the address with which the page went.
 */
const lastAddress = {
  key: `chalkmesh ${location.pathname}`,

  /** Frames share their tab's storage, and a browser may refuse it. */
  storage() {
    try {
      return window === top ? sessionStorage : undefined;
    } catch {
      return undefined;
    }
  },

  keep() {
    this.storage()?.setItem(this.key, location.hash.slice(1));
  },

  restore() {
    const visits = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const fragment = this.storage()?.getItem(this.key);
    if (fragment && visits[0]?.type === "reload") host.showFragment(fragment);
    addEventListener("pageshow", () => this.storage()?.removeItem(this.key));
  },
};

const started = (async () => {
  lastAddress.restore();
  const canvas = /** @type {HTMLCanvasElement} */ (element("window"));
  const [{ module, compressed }, files] = await Promise.all([
    loadProgram(),
    keptFiles.load(),
  ]).catch((error) => {
    const isOld = error instanceof WebAssembly.CompileError || error instanceof ReferenceError;
    const advice = isOld
      ? "This browser is too old for Chalkmesh."
      : "Chalkmesh could not be loaded.";
    cover.stop(advice, messageOf(error));
    throw error;
  });
  await wasm_bindgen({ module_or_path: module });
  files.forEach(({ path, bytes, written }) => wasm_bindgen.restore(path, bytes, written));
  const link = startingLink();
  const verdict = await tryLink(module, link);
  const program = await wasm_bindgen.Program.start(canvas, !location.hash.slice(1)).catch(
    (error) => {
      const advice = "Switch on its hardware acceleration, or try another browser.";
      cover.stop(
        `Chalkmesh needs WebGL 2, which this browser does not give it. ${advice}`,
        messageOf(error),
      );
      throw error;
    },
  );
  Object.assign(host, { program, compressedProgram: compressed });
  listen(program);
  try {
    if (link) openTried(program, link, verdict, true);
  } catch {
    // It is among the notices.
  }
  // In a frame, the keys stay with the page around it.
  if (window === top) canvas.focus();
  await drawn(program);
  cover.lift();
  return { module, program };
})();

/**
 * @param {WebAssembly.Module} module
 * @param {string} link
 */
async function tryLink(module, link) {
  const isTrusted = wasm_bindgen.isTrusted(link) || link === carriedLink;
  return isTrusted ? "quick" : await rehearsal.run(module, link).catch(() => "untried");
}

/**
 * A mistake is shown, and thrown too.
 * @param {wasm_bindgen.Program} program
 * @param {string} link
 * @param {string} verdict
 * @param {boolean} isInAddressBar
 */
function openTried(program, link, verdict, isInAddressBar) {
  const isHeld = verdict === "slow" || verdict === "crashed";
  try {
    if (isHeld)
      throw new Error(`This link ${HELD_BACK[verdict]}. The desktop program has more room.`);
    program.open(link, isInAddressBar);
  } catch (error) {
    program.complain(messageOf(error), isHeld ? link : undefined);
    throw error;
  }
}

/**
 * @param {string} link
 * @param {boolean} isInAddressBar
 */
async function openLink(link, isInAddressBar) {
  const turn = ++linksAskedFor;
  const { module, program } = await started;
  const verdict = await tryLink(module, link);
  // Another may have been asked for while this one was being tried.
  if (turn === linksAskedFor) openTried(program, link, verdict, isInAddressBar);
  await drawn(program);
}

/** A hidden page draws nothing, so it is not waited for. @param {wasm_bindgen.Program} program */
async function drawn(program) {
  while (!document.hidden && !program.isDrawn())
    await new Promise((resolve) => setTimeout(resolve, 8));
}

/** Calls take effect in the order in which they were made, whether or not each is waited for. */
let lastCall = started.then(() => {});

/**
 * @template T
 * @param {(program: wasm_bindgen.Program, module: WebAssembly.Module) => T | Promise<T>} call
 */
function inTurn(call) {
  const result = lastCall.then(() => started).then(({ program, module }) => call(program, module));
  lastCall = result.then(() => {}, noticeIfStopped);
  return result;
}

/** @param {wasm_bindgen.Program} program */
function linkIfAny(program) {
  try {
    return program.link();
  } catch {
    return undefined;
  }
}

const chalkmesh = {
  ready: lastCall,
  /** @param {string} source A name or a link. */
  open: (source) => inTurn(() => openLink(String(source), false)),
  /** @param {Record<string, unknown>} settings */
  set: (settings) =>
    inTurn(async (program, module) => {
      const [text, link] = [JSON.stringify(settings) ?? "", linkIfAny(program)];
      const verdict = link && (await rehearsal.run(module, link, text).catch(() => "untried"));
      if (verdict === "slow" || verdict === "crashed")
        throw new Error(`That ${HELD_BACK[verdict]}.`);
      program.set(text);
      await drawn(program);
    }),
  stats: () => inTurn((program) => JSON.parse(program.stats())),
  check: () => inTurn((program) => JSON.parse(program.check())),
  /** @param {string} job */
  bench: (job) => inTurn((program) => JSON.parse(program.bench(String(job)))),
  link: () => `${location.href.split("#")[0]}#${host.program?.link() ?? startingLink()}`,
  notices: () => host.program?.notices() ?? [],
};

Object.assign(window, { chalkmesh });
