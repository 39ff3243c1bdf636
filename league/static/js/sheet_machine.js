// Decides what an entry form sends, keeps and shows. It has no page, storage, clock or network: sheet.js has those.
// The form's `seen` field holds the version that its lines build on. One request is out at a time,
// and it is sent again with the same lines until it is answered, so that edits arrive in order.
//
//   idle ── ready ──▶ sending ── answered ──▶ idle or leaving
//                     sending ── failed ────▶ waiting ── woken or connected ──▶ sending
//                     sending ── rejected ──▶ stopped or leaving ── resumed ──▶ idle

/** @typedef {import("./answers.js").SheetAnswer} Answer */
/** @typedef {{ mark: string, typing: number }} News */
/** @typedef {{ name: string, value: string }} Press */
/** @typedef {{ key: string, body: URLSearchParams }} Left A form that another tab, or an earlier visit, left on the device. */
/** @typedef {{ body: URLSearchParams, upTo: number, heard: News, left?: Left, pressed?: Press | null, isLook?: boolean }} Request */
/** @typedef {{ fields: URLSearchParams, isMidLine: boolean }} Page The form, as it is when an event happens. */
/** @typedef {ReturnType<typeof opened>} State */
/**
 * @typedef {{ type: "ready" | "edited" | "cancelled" | "resumed" | "woken" | "newsRefused" | "connected" | "disconnected" }
 *   | { type: "pressed", press: Press } | { type: "heard", news: Partial<News> }
 *   | { type: "overtaken", left: Left, elsewhere?: string } | { type: "failed", request: Request }
 *   | { type: "answered", request: Request, answer: Answer } | { type: "rejected", request: Request, status: number }
 * } Event `ready` must follow every other, once its orders are carried out, since they may change the form.
 *
 * @typedef {object} Orders To be carried out in this order.
 * @property {[key: string, body: URLSearchParams | null][]} [store] Without a body, the key is forgotten.
 * @property {URLSearchParams} [restore] A form to put back on the page, with no word from the server.
 * @property {{ answer: import("./answers.js").Update, request: Request }} [show]
 * @property {import("./answers.js").Sheet} [seen] What the form's lines build on from now on.
 * @property {boolean} [remember] Store `latest`.
 * @property {Request} [send]
 * @property {number} [wakeIn] Milliseconds until `woken`, in place of any earlier wait.
 * @property {{ to?: string, replacing?: boolean }} [leave] With no address, the page is loaded again.
 */
/** @typedef {[Partial<State>, Orders?]} Outcome */

const BASIS = ["based_on", "seated"];
const RETRY_MS = 2000;
const MID_LINE_MS = 100; // a line can be given up with no event, by being left alone

/** @param {{ tab: string, isScorepad: boolean, leftOver: Left[], shown: News }} page `tab` begins its keys on the device. */
export const opened = (page) => ({
  ...page,
  phase: /** @type {"idle" | "sending" | "waiting" | "stopped" | "leaving"} */ ("idle"),
  request: /** @type {Request | null} */ (null), // while sending or waiting
  status: 0, // while stopped
  failing: /** @type {"request" | "news" | null} */ (null),
  edits: 0,
  saved: 0, // how many of the edits have been answered
  pressed: /** @type {Press | null} */ (null), // a button that waits for its answer
  undecided: false, // this device's lines clash with the table's, and nobody has chosen yet
  heard: page.shown,
  owesLook: false, // whatever has been heard
});

/** @type {(state: State, event: Event, page: Page) => { state: State, orders: Orders }} */
export function transition(state, event, page) {
  const [changes, orders = {}] = "request" in event && event.request !== state.request ? [{}] : outcomeOf(state, event, page);
  return { state: { ...state, ...changes, ...(orders.leave && { phase: "leaving", request: null }) }, orders };
}

/** @type {(state: State, event: Event, page: Page) => Outcome} */
function outcomeOf(state, event, page) {
  switch (event.type) {
    case "ready": return state.phase === "idle" ? sendNext(state, page) : [{}];
    case "edited": return [{ edits: state.edits + 1 }, { remember: true }];
    case "pressed": return [{ pressed: state.pressed ?? event.press }, { remember: true }];
    case "cancelled": return [{ pressed: null }, { remember: true }];
    case "overtaken": return [{ pressed: null, leftOver: [event.left] }, event.elsewhere ? replaceBy(event.elsewhere) : {}];
    case "resumed": return [{ phase: state.request ? state.phase : "idle", owesLook: true }];
    case "heard": return [{ heard: { ...state.heard, ...event.news } }];
    case "newsRefused": return [{ owesLook: true }];
    case "disconnected": return [{ failing: state.failing ?? "news" }];
    case "connected": return state.failing === "news" ? [{ failing: null }] : retry(state);
    case "woken": return retry(state);
    case "failed": {
      const [changes, orders] = adopt(state, page);
      return [{ phase: "waiting", failing: "request", ...changes }, { wakeIn: RETRY_MS, ...orders }];
    }
    case "rejected": {
      const isReleased = event.status === 403 && event.request.body.has("only_looking") && state.saved === state.edits;
      return [{ phase: "stopped", request: null, failing: null, status: event.status }, isReleased ? { leave: {} } : {}];
    }
    case "answered": {
      const [changes, orders] = take(state, event.request, event.answer, page);
      return [{ phase: "idle", request: null, failing: null, ...changes }, orders];
    }
  }
}

/** @type {(state: State, page: Page) => Outcome} */
function sendNext(state, { fields, isMidLine }) {
  const { edits, saved, pressed, undecided, heard, shown, leftOver: [left] } = state;
  const basis = { upTo: edits, heard };
  if (left && !undecided) return send(state, { ...basis, left, body: edited(left.body, "csrf_token", fields.get("csrf_token")) });
  if (saved < edits || pressed) return send(state, { ...basis, pressed, body: withPress(fields, pressed) });
  if (!state.owesLook && heard.typing <= shown.typing && heard.mark === shown.mark) return [{}];
  if (isMidLine) return [{}, { wakeIn: MID_LINE_MS }];
  const body = fields.has("clashes_with") ? fields : edited(fields, "only_looking", "yes"); // a clash is offered again
  return send(state, { ...basis, isLook: true, body });
}

/** @type {(state: State, request: Request) => Outcome} */
function send({ tab, isScorepad, saved }, request) {
  /** @type {Orders["store"]} Its lines may arrive, and its answer not. */
  const store = saved < request.upTo && !isScorepad ? [[`${tab} 1`, withoutPress(request)]] : [];
  return [{ phase: "sending", request, owesLook: false }, { store, send: request }];
}

/**
 * With no network, this tab takes the place of the one that left its forms, so that typing can go on.
 * Those of several tabs, or for other seats, wait for the server to merge them.
 * @type {(state: State, page: Page) => Outcome}
 */
function adopt({ tab, isScorepad, leftOver, undecided, edits, heard }, { fields }) {
  const [first, last] = [leftOver[0], leftOver.at(-1)];
  if (!last || undecided) return [{}];
  const isOneTabs = leftOver.every(({ key }) => key.slice(0, -1) === first.key.slice(0, -1));
  if (!isScorepad && !(isOneTabs && leftOver.every(({ body }) => isForTheSameTable(body, fields)))) return [{}];
  const [name, value] = [...last.body].at(-1) ?? ["", ""];
  const pressed = value === "hand_in" ? { name, value } : null;
  const body = edited(first.body, "csrf_token", fields.get("csrf_token"));
  const request = { body, upTo: edits + 1, heard, pressed: first === last ? pressed : null };
  /** @type {Orders["store"]} */
  const store = [[`${tab} 1`, withoutPress(request)], [`${tab} 2`, last.body], ...leftOver.map(({ key }) => /** @type {[string, null]} */ ([key, null]))];
  return [{ leftOver: [], edits: edits + leftOver.length, pressed, request }, { store: isScorepad ? [] : store, restore: last.body }];
}

/** @type {(body: URLSearchParams, fields: URLSearchParams) => boolean} */
export const isForTheSameTable = (body, fields) =>
  !body.has("clashes_with") && BASIS.every((name) => String(body.getAll(name)) === String(fields.getAll(name)));

/** @type {(state: State) => Outcome} */
function retry(state) {
  if (state.phase !== "waiting" || !state.request) return [{}];
  const ifCancelled = state.request.pressed !== state.pressed && { pressed: null, body: withoutPress(state.request) };
  const request = { ...state.request, ...ifCancelled, heard: state.heard };
  return [{ phase: "sending", request }, { send: request }];
}

/** @type {(state: State, request: Request, answer: Answer, page: Page) => Outcome} */
function take(state, request, answer, { fields, isMidLine }) {
  if (state.isScorepad && state.leftOver[0] !== request.left) return [{}]; // overtaken by another tab
  const clash = "clash" in answer && Boolean(answer.clash);
  const { leftOver, store, moreToCome } = settle(state, request, clash ? undefined : answer.typed);
  const pressed = request.pressed === state.pressed ? null : state.pressed;
  const undecided = clash && !moreToCome && (state.undecided || !request.isLook);
  const changes = { leftOver, pressed, undecided, saved: request.upTo };
  const orders = state.isScorepad ? {} : { store, remember: true };
  if ("go" in answer) return [changes, { ...orders, leave: { to: answer.go } }];
  const wouldInterrupt = answer.differs && isMidLine && !fields.has("clashes_with"); // a clash has already done so
  if (request.upTo < state.edits || (wouldInterrupt && !state.isScorepad)) {
    // Not shown, so not seen: what is typed next builds on this screen's own lines.
    const isSaved = !clash && !request.body.has("only_looking") && !state.isScorepad;
    return [{ ...changes, owesLook: true }, { ...orders, ...(isSaved && { seen: answer.typed }) }];
  }
  // The answer is newer than what was heard before its request went, whether or not they are equal.
  const shown = { mark: answer.mark ?? "", typing: answer.version ?? 0 };
  const settled = (/** @type {keyof News} */ part) => (state.heard[part] === request.heard[part] ? shown : state.heard);
  const heard = { mark: settled("mark").mark, typing: settled("typing").typing };
  const reload = answer.reload && !pressed && !leftOver.length && replaceBy(answer.reload);
  return [{ ...changes, shown, heard }, { ...orders, show: { answer, request }, seen: answer.seen, ...reload }];
}

/**
 * Forgets a form that has arrived. What its tab typed afterwards now builds on it, if it was saved.
 * @type {(state: State, request: Request, saved: unknown) => { leftOver: Left[], store: Orders["store"], moreToCome?: boolean }}
 */
function settle({ tab, leftOver }, { left }, saved) {
  const rest = leftOver.filter((each) => each !== left);
  const later = rest.find(({ key }) => key === left?.key.replace(/ 1$/, " 2"));
  const arrived = left?.key ?? `${tab} 1`;
  if (!later || !saved) return { leftOver: rest, store: [[arrived, null]], moreToCome: Boolean(later) };
  const body = edited(later.body, "seen", JSON.stringify(saved));
  const rebased = rest.map((each) => (each === later ? { ...each, body } : each));
  return { leftOver: rebased, store: [[later.key, body], [arrived, null]], moreToCome: true };
}

/** @type {(state: State, fields: URLSearchParams) => [string, URLSearchParams | null]} What the device must hold of the form. */
export function latest({ tab, edits, saved, undecided, pressed }, fields) {
  return [`${tab} 2`, saved < edits || undecided || pressed?.value === "hand_in" ? withPress(fields, pressed) : null];
}

/** @param {State} state */
export function view({ phase, status, failing, edits, saved, pressed, undecided, leftOver }) {
  const isHandingIn = pressed?.value === "hand_in" || leftOver.some(({ body }) => body.get("action") === "hand_in");
  const resuming = leftOver.length > 0 && !undecided;
  const isTrying = phase !== "stopped" && phase !== "leaving";
  return {
    notes: { unsent: isTrying && Boolean(failing), waiting: isTrying && isHandingIn, resuming, cancel: Boolean(pressed) },
    stoppedBy: phase === "stopped" ? status : null,
    isLocked: Boolean(pressed || leftOver.length || phase === "leaving"),
    isUnsaved: saved < edits,
    isBusy: Boolean(saved < edits || pressed || resuming),
  };
}

/** @type {(to: string) => Orders} */
const replaceBy = (to) => ({ leave: { to, replacing: true } });

/** @type {(fields: URLSearchParams, press: Press | null) => URLSearchParams} */
const withPress = (fields, press) => (press ? edited(fields, press.name, press.value) : fields);

/** @type {(request: Request) => URLSearchParams} */
const withoutPress = ({ body, pressed }) => (pressed ? edited(body, pressed.name, null) : body);

/** @type {(body: URLSearchParams, name: string, value: string | null) => URLSearchParams} Null removes the field. */
const edited = (body, name, value) =>
  new URLSearchParams([...body].filter(([each]) => each !== name).concat(value === null ? [] : [[name, value]]));
