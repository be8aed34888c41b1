// The kernel loads this in place of Pyodide. It starts Pyodide with the code that an earlier visit
// compiled, which compiled.py makes. Where a browser keeps nothing, Python starts from source.

// Each site has a cache of its own, which holds the files of one Pyodide.
async function openStore(indexURL, version) {
  const cache = await caches.open(new URL(".", import.meta.url).href);
  const prefix = `${indexURL}${version}/`;
  for (const key of await cache.keys()) if (!key.url.startsWith(prefix)) await cache.delete(key);
  return {
    get: async name => (await cache.match(prefix + name))?.arrayBuffer(),
    put: (name, bytes) => cache.put(prefix + name, new Response(bytes.toJs())).catch(console.warn),
  };
}

// It is tried first, because a server's policy may forbid such addresses.
async function addressOf(bytes) {
  const url = URL.createObjectURL(new Blob([bytes]));
  await (await fetch(url)).body.cancel();
  return url;
}

export async function loadPyodide(options) {
  const real = await import(`${options.indexURL}pyodide.mjs`);
  const store = await openStore(options.indexURL, real.version).catch(console.warn);
  const read = name => store?.get(name).catch(console.warn);
  const [library, packages] = await Promise.all(["library.zip", "packages.zip"].map(read));
  const stdLibURL = library && (await addressOf(library).catch(console.warn));
  // Beside its source, compiled code would make a folder for a package that is not installed.
  const env = { PYTHONPYCACHEPREFIX: "/compiled" };
  const pyodide = await real.loadPyodide({ ...options, env, stdLibURL });
  if (stdLibURL) URL.revokeObjectURL(stdLibURL);
  if (packages) pyodide.unpackArchive(packages, "zip", { extractDir: "/" });
  if (store) pyodide.registerJsModule("browser_store", store);
  // Each look in the student's folder is slow. IPython puts it back, after the standard library.
  pyodide.runPython("import sys; sys.path.remove('')");
  return pyodide;
}
