// Messages at the foot of the page, one for each subject. They stay until they are closed.

const board = document.createElement("div");
board.id = "sudoku-notices";
board.style.cssText = `position:fixed; z-index:10000; left:50%; bottom:1em; transform:translateX(-50%);
  width:min(46em,92vw); display:grid; gap:.5em; font:15px/1.4 system-ui,sans-serif`;
document.body.append(board);

export function unsay(subject) {
  board.querySelector(`[data-subject="${subject}"]`)?.remove();
}

// Each part is text or an element. `onClose` is called when the student closes it.
export function say(subject, parts, onClose = () => {}) {
  unsay(subject);
  const [notice, text, close] = ["div", "span", "button"].map(tag => document.createElement(tag));
  notice.dataset.subject = subject;
  notice.setAttribute("role", "alert");
  notice.style.cssText = `display:flex; gap:1em; align-items:center; justify-content:space-between;
    padding:.7em 1em; border:1px solid #b58100; border-radius:.3em; background:#fff4d6; color:#222;
    box-shadow:0 2px 8px #0004; overflow-wrap:anywhere`;
  text.append(...parts);
  close.textContent = "Close";
  close.style.cssText = "flex:none; font:inherit; padding:.2em .8em";
  close.onclick = () => {
    notice.remove();
    onClose();
  };
  notice.append(text, close);
  board.append(notice);
}

export function linkTo(path) {
  const link = document.createElement("a");
  link.href = new URL(`../notebooks/index.html?path=${encodeURIComponent(path)}`, import.meta.url);
  link.target = "_blank";
  link.textContent = path;
  link.style.cssText = "color:#0050a0; text-decoration:underline";
  return link;
}
