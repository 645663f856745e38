// The page's events that eframe does not handle, or handles in a way that does not suit.

/** The program has a few gigabytes at most, and needs several times a file's size to read it. */
const LARGEST_FILE = 256 << 20;

/** @param {Blob[]} files */
async function contentsOf(files) {
  if (files.reduce((total, file) => total + file.size, 0) > LARGEST_FILE) {
    throw new Error("that is past the browser's limit of 256 MiB; use the desktop program");
  }
  return Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
}

/**
 * @param {FileList | null | undefined} list
 * @param {boolean} wereChosen
 */
async function receiveFiles(list, wereChosen) {
  const files = [...(list ?? [])];
  try {
    const contents = await contentsOf(files);
    const names = files.map((file) => file.name);
    host.program?.receive(names, contents, wereChosen);
  } catch (error) {
    noticeIfStopped(error);
    const isFolder = error instanceof DOMException;
    const cause = isFolder
      ? "it cannot be read; if it is a folder, drop it on the page"
      : messageOf(error);
    host.program?.complain(`${files[0]?.name}: ${cause}`);
  }
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Running out of memory or of stack is no panic. It leaves the program unable to answer.
 * @param {unknown} error
 */
function noticeIfStopped(error) {
  try {
    host.program?.isDrawn();
  } catch {
    host.crashed(messageOf(error));
  }
}

/**
 * A phone's keyboard types what it pastes, and eframe's hidden field would join the lines.
 * @param {InputEvent} event
 */
function pasteIfManyLines(event) {
  if (!event.cancelable || !event.data?.includes("\n")) return;
  event.preventDefault();
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", event.data);
  event.target?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}

/** @param {wasm_bindgen.Program} program */
function listen(program) {
  const canvas = element("window");
  /** @param {Event} event @param {DataTransfer | null} data */
  const takeFiles = (event, data) => {
    if (!data?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some((entry) => entry.isDirectory)) receiveFolders(entries);
    else receiveFiles(data.files, false);
  };
  addEventListener("drop", (event) => takeFiles(event, event.dataTransfer), true);
  addEventListener("paste", (event) => takeFiles(event, event.clipboardData), true);
  addEventListener("beforeinput", pasteIfManyLines, true);
  addEventListener("hashchange", () => openLink(startingLink(), true).catch(() => {}));
  /** @param {KeyboardEvent} event */
  const keepOwnKeys = ({ key, ctrlKey, metaKey }) =>
    ctrlKey || metaKey ? ["k", "e", "y", "z", "/"].includes(key) : key === "F5";
  addEventListener("keydown", (event) => keepOwnKeys(event) && event.preventDefault(), true);
  // The browser takes the Escape that leaves the full screen.
  addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || program.stopPresenting(),
  );
  for (const leaving of ["beforeunload", "pagehide", "visibilitychange"]) {
    addEventListener(leaving, () => cover.hasStopped || program.keepWork());
  }
  addEventListener("pagehide", () => lastAddress.keep());
  canvas.addEventListener("webglcontextlost", () => {
    cover.stop(`The browser has taken its graphics away from this page. ${WORK_IS_KEPT}`);
    program.keepWork();
    program.blameShaders();
    program.stop();
  });
  addEventListener("error", ({ error }) => noticeIfStopped(error));
  // Safari lays its keyboard over the page, and does not shrink the page for it.
  visualViewport?.addEventListener("resize", () => {
    const isCovered = visualViewport?.scale === 1 && visualViewport.height < innerHeight - 1;
    canvas.style.height = isCovered ? `${visualViewport?.height}px` : "";
    scrollTo(0, 0);
  });
}

// When Chromium's tools play a phone, it reports an element's pixels at the computer's own density,
// and eframe would take the canvas for a fraction of its size.
const pixelBox = Object.getOwnPropertyDescriptor(
  ResizeObserverEntry.prototype,
  "devicePixelContentBoxSize",
);
if (pixelBox) {
  Object.defineProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize", {
    /** @this {ResizeObserverEntry} */
    get() {
      const { width, height } = this.contentRect;
      const [inlineSize, blockSize] = [width, height].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      const reported = pixelBox.get?.call(this);
      if (Math.abs(reported[0].inlineSize - inlineSize) <= 2) return reported;
      const sides = { inlineSize: { value: inlineSize }, blockSize: { value: blockSize } };
      return [Object.create(ResizeObserverSize.prototype, sides)];
    },
  });
}
