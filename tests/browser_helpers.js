// What a test's script can call. The script runs in a page that holds the report in a frame, so that one start of the
// browser can open many reports, at any width.
const said = {};
let frame;

const say = (name, value) => { said[name] = value; };
const page = () => frame.contentWindow;
const all = (selector) => [...page().document.querySelectorAll(selector)];
const shown = (selector) => all(selector).filter((element) => element.checkVisibility());
const texts = (selector) => shown(selector).map((element) => element.textContent);
const settle = () => new Promise((done) => setTimeout(done, 50));
const next = (target, event) => new Promise((done) => target.addEventListener(event, done, {once: true}));

// The address is relative to the folder that the test has named.
async function visit(address, width = 1200) {
  const src = `file://${folder.split("/").map(encodeURIComponent).join("/")}/${address}`;
  frame?.remove();
  frame = Object.assign(document.createElement("iframe"), {src, width, height: 800});
  document.body.append(frame);
  await next(frame, "load");
  await settle();
}

function choose(name, value) {
  const field = all(`#filter [name=${name}]`)[0];
  field.value = value;
  field.dispatchEvent(new Event("input", {bubbles: true}));
}

async function click(selector, text = "") {
  shown(selector).find((element) => element.textContent.includes(text)).click();
  await settle();
}

async function back() {
  page().history.back();
  await next(page(), "popstate");
  await settle();
}

// What each of these Copy buttons puts on the clipboard.
async function copy(selector) {
  const copied = [];
  page().navigator.clipboard.writeText = async (text) => copied.push(text);
  for (const button of shown(selector)) button.click();
  await settle();
  return copied;
}

// The operator's row of the table, by the titles of the columns.
function row(operator) {
  const cells = all(`#table tr[data-operator="${operator}"] td`);
  return Object.fromEntries(all("#table th").map((title, i) => [title.textContent, cells[i].textContent]));
}

// Leaves the result as the only text of the page, in characters that HTML does not escape.
async function run(script) {
  try {
    await script();
  } catch (error) {
    say("error", error.stack);
  }
  const escape = (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0");
  document.body.textContent = "said " + JSON.stringify(said).replace(/[<>&\u0080-\uffff]/g, escape);
}
