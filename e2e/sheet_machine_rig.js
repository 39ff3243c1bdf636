// Stands in for sheet.js, the form and the server, for test_sheet_machine.py. A line is a number.

import { latest, opened, transition, view } from "./sheet_machine.js";

const linesOf = (body, name = "lines") => JSON.parse(body.get(name));
const same = (one, other) => String(one) === String(other);

/** An open page. `storage` outlives it, and `onSend` is its network. */
class Tab {
  isMidLine = false;
  clashing = false;
  orders = []; // all that it was given

  constructor({ name, storage, lines, shown, isScorepad = false, onSend = () => {} }) {
    const leftOver = [...storage].sort().map(([key, body]) => ({ key, body: new URLSearchParams(body) }));
    Object.assign(this, { storage, lines, seen: lines, onSend, state: opened({ tab: name, isScorepad, leftOver, shown }) });
  }

  get fields() {
    const fields = { csrf_token: "new", lines: JSON.stringify(this.lines), seen: JSON.stringify(this.seen) };
    return new URLSearchParams({ ...fields, ...(this.clashing && { clashes_with: 1 }) });
  }

  tell(...events) {
    for (const event of [...events, { type: "ready" }]) {
      const before = JSON.stringify(this.state);
      const { state, orders } = transition(this.state, event, { fields: this.fields, isMidLine: this.isMidLine });
      if (JSON.stringify(this.state) !== before) throw new Error(`${event.type} changed the state that it was given`);
      this.state = state;
      this.orders.push(orders);
      for (const entry of orders.store ?? []) this.put(entry);
      if (orders.restore) Object.assign(this, { lines: linesOf(orders.restore), seen: linesOf(orders.restore, "seen") ?? this.seen });
      if (orders.show) Object.assign(this, { lines: orders.show.answer.sheet, clashing: orders.show.answer.clash });
      this.seen = orders.seen ?? this.seen;
      if (orders.remember && !state.isScorepad) this.put(latest(state, this.fields));
      if (orders.send) this.onSend(orders.send);
    }
  }

  put([key, body]) {
    if (body) this.storage.set(key, String(body));
    else this.storage.delete(key);
  }

  edit(lines) {
    this.lines = lines;
    this.tell({ type: "edited" });
  }
}

const inWords = (body) => [...new URLSearchParams(body)].filter((field) => !same(field, "csrf_token,new")).map((field) => field.join("=")).join(" ");

/** Takes a page through some steps, and answers with where the last one left it. */
export function follow({ steps, stored = {}, isScorepad }) {
  const sent = [];
  const storage = new Map(Object.entries(stored));
  const onSend = (request) => sent.push(request);
  const tab = new Tab({ name: "tab", storage, lines: [], shown: { mark: "a", typing: 0 }, isScorepad, onSend });
  const toRequest = (type, more, request = sent.at(-1)) => tab.tell({ type, request, ...more });
  const answered = (more, request = sent.at(-1)) => {
    const typed = linesOf(request.body);
    const sheet = more?.sheet ?? typed;
    const usual = { typed, sheet, seen: sheet, differs: !same(typed, sheet), mark: "a", version: sheet.length };
    toRequest("answered", { answer: { ...usual, ...more } }, request);
  };
  const take = {
    type: () => tab.edit([...tab.lines, tab.lines.length + 1]),
    begin: () => (tab.isMidLine = true),
    abandon: () => (tab.isMidLine = false),
    press: (value) => tab.tell({ type: "pressed", press: { name: "action", value } }),
    hear: (news) => tab.tell({ type: "heard", news }),
    overtake: (elsewhere) => tab.tell({ type: "overtaken", left: { key: "pad", body: new URLSearchParams("lines=[7]") }, elsewhere }),
    answer: answered,
    answerFirst: () => answered({}, sent[0]),
    fail: () => toRequest("failed"),
    reject: (status) => toRequest("rejected", { status }),
  };
  tab.tell();
  for (const step of steps) {
    const [name, argument] = [step].flat();
    tab.orders = [];
    if (take[name]) take[name](argument);
    else tab.tell({ type: name });
  }
  const { notes, ...rest } = view(tab.state);
  const { leave = null, wakeIn = null } = Object.assign({}, ...tab.orders);
  return {
    ...rest, leave, wakeIn,
    phase: tab.state.phase,
    lines: tab.lines,
    notes: Object.keys(notes).filter((id) => notes[id]),
    sent: sent.map(({ body }) => inWords(body)),
    stored: Object.fromEntries([...storage].map(([key, body]) => [key, inWords(body)])),
  };
}

/** Merges line by line. If `isStrict`, two screens' changes clash until someone chooses both. */
class Server {
  lines = [];
  typing = 0;
  mark = "first";
  buttons = new Set();

  constructor(isStrict) {
    this.isStrict = isStrict;
  }

  put(lines) {
    if (!same(lines, this.lines)) Object.assign(this, { lines, typing: this.typing + 1 });
  }

  answer(body) {
    const [typed, seen] = [linesOf(body), linesOf(body, "seen")];
    let clash = false;
    if (!body.has("only_looking") && !same(typed, this.lines)) {
      const bothChanged = !same(seen, typed) && !same(seen, this.lines);
      clash = body.has("clashes_with") ? !body.has("choice") : this.isStrict && bothChanged;
      const kept = this.lines.filter((line) => typed.includes(line) || !seen.includes(line));
      if (!clash) this.put([...kept, ...typed.filter((line) => !seen.includes(line) && !kept.includes(line))]);
    }
    for (const name of body.keys()) if (name.startsWith("button")) this.buttons.add(name);
    const sheet = clash ? typed : this.lines;
    return { typed, sheet, seen: clash ? seen : sheet, differs: !same(typed, sheet), clash, mark: this.mark, version: this.typing };
  }
}

/** Someone types on bad Wi-Fi while others do too. Then the Wi-Fi mends, and all comes to rest. */
export function walk({ dice, isStrict }) {
  const roll = (sides) => Math.floor(dice.pop() * sides);
  const [server, storage] = [new Server(isStrict), new Map()];
  const seen = { typed: [], undone: [], due: [], sentAgain: [], mostOut: 0, lost: 0, repeated: 0, clashes: 0, sentAtRest: 0 };
  let tab, out, news, answers, done;
  let count = 1000;

  function open() {
    [out, answers, done] = [[], [], new Set()];
    const shown = { mark: server.mark, typing: server.typing };
    news = [shown];
    tab = new Tab({ name: `tab${count++}`, storage, lines: server.lines, shown, onSend });
    tab.tell();
  }

  function onSend(request) {
    seen.mostOut = Math.max(seen.mostOut, out.push(request));
    seen.sentAgain.push(...[...request.body.keys()].filter((name) => done.has(name)));
  }

  function arrive(request) {
    const before = server.typing;
    const answer = server.answer(request.body);
    if (server.typing !== before) news.push({ typing: server.typing });
    return answer;
  }

  function answer() {
    const request = out.shift();
    const event = { type: "answered", request, answer: arrive(request) };
    if (request.pressed?.value === "hand_in") done.add(request.pressed.name);
    seen.clashes += event.answer.clash;
    answers.push(event);
    tab.tell(event);
  }

  function lose(hasArrived) {
    const request = out.shift();
    if (hasArrived) arrive(request);
    seen.lost += 1;
    tab.tell({ type: "failed", request });
  }

  const canType = () => !view(tab.state).isLocked && !tab.clashing;
  const choose = () => tab.clashing && !tab.state.pressed && tab.tell({ type: "pressed", press: { name: "choice", value: "both" } });

  function type() {
    if (!canType()) return;
    tab.isMidLine = false;
    seen.typed.push(count);
    tab.edit([...tab.lines, count++]);
  }

  const moves = [
    type, type, choose,
    () => out.length && answer(),
    () => out.length && answer(),
    () => out.length && lose(roll(2)),
    () => answers.length && (seen.repeated += 1) && tab.tell(answers[roll(answers.length)]),
    () => tab.tell({ type: ["woken", "woken", "connected", "disconnected", "newsRefused", "resumed"][roll(6)] }),
    () => news.length && tab.tell({ type: "heard", news: news.shift() }),
    () => (tab.isMidLine = canType() && !tab.isMidLine),
    function undo() {
      if (!canType() || !tab.lines.length || roll(2)) return;
      seen.undone.push(tab.lines.at(-1));
      tab.edit(tab.lines.slice(0, -1));
    },
    function press() {
      if (!canType() || roll(2)) return;
      seen.due.push(`button${count}`);
      tab.tell({ type: "pressed", press: { name: `button${count++}`, value: "hand_in" } });
    },
    function cancel() {
      const name = tab.state.pressed?.name;
      if (!name?.startsWith("button") || roll(2)) return;
      seen.due = seen.due.filter((each) => each !== name);
      done.add(name);
      tab.tell({ type: "cancelled" });
    },
    function elsewhere() {
      if (roll(2)) return news.push({ mark: (server.mark = `mark${count++}`) });
      seen.typed.push(count);
      server.put([...server.lines, count++]);
      news.push({ typing: server.typing });
    },
    function reload() {
      if (roll(4)) return;
      if (out.length && roll(2)) arrive(out[0]);
      open();
    },
  ];

  open();
  while (dice.length > 3) moves[roll(moves.length)]();
  tab.isMidLine = false;
  for (let turn = 0; turn < 100; turn++) {
    tab.tell({ type: "woken" }, ...news.splice(0).map((each) => ({ type: "heard", news: each })));
    choose();
    seen.sentAtRest += turn >= 90 ? out.length : 0;
    if (out.length) answer();
  }
  return { ...seen, table: server.lines, screen: tab.lines, buttons: [...server.buttons], stored: [...storage.keys()] };
}
