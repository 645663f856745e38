// What index.html defines beside the program's bindings.

interface EngineBindings {
  initSync(from: { module?: WebAssembly.Module }): { memory: WebAssembly.Memory };
  run(job: Uint8Array, isOverdue: () => boolean): Uint8Array;
}

/** Each has an instance of its own. */
declare function newEngineBindings(): EngineBindings;
