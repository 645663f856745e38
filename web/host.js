// What the program asks of the page. `src/platform/browser/host.rs` has the other half.

const WORK_IS_KEPT = "Your work is kept: Reload brings it back, and so does File, Unsaved work.";

const host = {
  ...engineHost(engineSource, () => {}),
  /** @type {wasm_bindgen.Program | undefined} */
  program: undefined,
  compressedProgram: new Uint8Array(),
  hasSaidThatNothingIsKept: false,

  /**
   * @param {string} path
   * @param {Uint8Array} bytes A view of the program's memory, which must be copied.
   * @param {number} written
   */
  keep(path, bytes, written) {
    const file = { path, bytes: bytes.slice(), written };
    keptFiles
      .change((store) => store.put(file))
      .catch((error) => {
        if (this.hasSaidThatNothingIsKept || !/^\/(unsaved|kept)\//.test(path)) return;
        this.hasSaidThatNothingIsKept = true;
        const advice = "Save it, or copy its link, before you leave.";
        this.program?.complain(
          `This browser cannot keep unsaved work (${error?.message}). ${advice}`,
        );
      });
  },

  /** @param {string} path */
  forget(path) {
    keptFiles.change((store) => store.delete(path)).catch(() => {});
  },

  /** A sandboxed frame may not touch the storage. */
  marks() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },

  /**
   * @param {string} key
   * @param {boolean} isOn
   */
  mark(key, isOn) {
    try {
      if (isOn) localStorage.setItem(key, "");
      else localStorage.removeItem(key);
    } catch {
      // Nothing is remembered there.
    }
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  chooseFiles() {
    const chooser = Object.assign(document.createElement("input"), {
      type: "file",
      multiple: true,
    });
    chooser.onchange = () => receiveFiles(chooser.files, true);
    chooser.click();
  },

  /** @param {string} address */
  followLink(address) {
    // The program is in the middle of a frame, and cannot be called until that ends.
    setTimeout(() => openLink(address, false).catch(() => {}));
  },

  siteAddress: () =>
    location.protocol.startsWith("http") ? location.href.split("#")[0] : undefined,
  siteHtml: () => builtHtml,
  siteProgram: () => host.compressedProgram,

  /** @param {string} fragment */
  showFragment(fragment) {
    try {
      history.replaceState(null, "", `${location.href.split("#")[0]}#${fragment}`);
    } catch {
      // A sandboxed frame has no address of its own.
    }
  },

  /** @param {string} title */
  showTitle(title) {
    document.title = title;
  },

  /** A phone or a frame may refuse, and presenter mode then fills the page. @param {boolean} isOn */
  fillScreen(isOn) {
    if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  },

  /** A page on plain HTTP, or in a frame, may have no clipboard. @param {string} text */
  async copyText(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      setTimeout(() => prompt("This page may not use the clipboard. Copy it from here:", text));
    }
  },

  /** @param {string} cause */
  crashed(cause) {
    cover.stop(`A fault in Chalkmesh has stopped it. ${WORK_IS_KEPT}`, cause);
  },
};
