/** Puts facts into a message that the server translated, with `{name}` for each. */
export function fill(message, facts) {
  return message.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}
