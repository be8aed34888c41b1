// What each of the site's Jupyter pages loads: it keeps work safe, and says what is not working.

import { followTheFile, guardUploads, migrateImports, pointAtCopies } from "./keep_work.js";
import { say, unsay } from "./notices.js";

const SLOW = 90; // seconds for Python to start
const inJupyter = path => new URL(`../${path}`, import.meta.url);
const pause = seconds => new Promise(done => setTimeout(done, 1000 * seconds));
const isThere = (url, options) => fetch(url, options).then(reply => reply.ok, () => false);

async function until(find) {
  while (!find()) await pause(0.1);
  return find();
}

async function askToKeepStorage() {
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  if (isKept || sessionStorage.getItem("sudoku-storage")) return;
  const text = `This browser has not agreed to keep your work. It may delete it, and Safari does
    after seven days without a visit. Choose File → Download each time that you stop.`;
  say("storage", [text], () => sessionStorage.setItem("sudoku-storage", "told"));
}

// Fetching these past the browser's cache also renews them there, so that a reload gets them.
async function lookForANewBuild(build) {
  const renewed = path => fetch(inJupyter(path), { cache: "no-cache" });
  const [config] = await Promise.all(["jupyter-lite.json", "api/contents/all.json"].map(renewed));
  if ((await config.json())["jupyter-config-data"].sudoku.wheel !== build.wheel) {
    say("build", ["Your teacher has updated the course. Reload this page to get the new version."]);
  }
}

// A question that is asked during a restart is lost, so it is asked again.
async function untilPythonAnswers(session) {
  for (;;) {
    const kernel = await until(() => session.session?.kernel);
    const reply = kernel.requestKernelInfo().catch(() => pause(3));
    if (await Promise.race([reply, pause(3)])) return true;
  }
}

async function watchPython(session, build) {
  const python = new URL(build.pyodide, inJupyter(""));
  const started = untilPythonAnswers(session);
  const files = [python, new URL("pyodide.asm.wasm", python)];
  const found = await Promise.race([
    Promise.all(files.map(url => isThere(url, { method: "HEAD" }))),
    pause(SLOW).then(() => [false]),
  ]);
  if (found.includes(false)) {
    const text = `Python could not be fetched from ${python.host}, so no cell can run. Check your
      connection, or try another network, and reload this page. Your work is still here.`;
    say("python", [text]);
  } else if (!(await Promise.race([started, pause(SLOW)]))) {
    const text = `Python has not started after ${SLOW} seconds. If your connection is slow, wait.
      If not, reload this page. Your work is still here.`;
    say("python", [text]);
  }
  await started;
  unsay("python");
  if (!(await isThere(inJupyter(build.wheel)))) {
    say("python", ["The course could not be fetched. Check your connection, and reload this page."]);
  }
}

async function checkForAServiceWorker() {
  const worker = navigator.serviceWorker;
  for (let tries = 0; worker && !worker.controller && tries < 20; tries++) await pause(0.5);
  if (!worker?.controller && !crossOriginIsolated) {
    const text = `In this window, Python cannot see your files, so ready(), the contents and
      corrections will not work. Reload the page. If this is a private window, download your work,
      and go on in an ordinary one. The address has to begin with https.`;
    say("files", [text]);
  }
}

const app = await until(() => window.jupyterapp);
const { sudoku: build } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const { contents } = app.serviceManager;
lookForANewBuild(build).catch(console.warn);
if (document.body.dataset.notebook === "notebooks") {
  const context = await until(() => app.shell.currentWidget?.context);
  await context.ready;
  guardUploads(contents, context);
  await followTheFile(contents, context);
  migrateImports(context);
  askToKeepStorage();
  pointAtCopies(contents, context);
  checkForAServiceWorker();
  const session = context.sessionContext;
  watchPython(session, build);
  session.statusChanged.connect((_, now) => now === "restarting" && watchPython(session, build));
} else {
  guardUploads(contents);
}
