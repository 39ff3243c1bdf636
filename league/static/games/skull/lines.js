// The sheet's lines. They are plain form fields, and the only copy of what was typed.

const FIELDS = ["who", "bid", "outcome"];

export function linesIn(list, blank, changed) {
  const field = (row, name) => row.querySelector(`[name=${name}]`);

  function newRow() {
    const row = blank.content.firstElementChild.cloneNode(true);
    row.classList.add("unchecked");
    return row;
  }

  function renumber() {
    [...list.children].forEach((row, at) => (row.querySelector(".line-number").textContent = at + 1));
  }

  function edited() {
    renumber();
    changed();
  }

  list.addEventListener("input", ({ target }) => target.closest("li").classList.add("unchecked"));
  list.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    const row = button.closest("li");
    if (button.name === "insert") {
      row.before(newRow());
      field(row.previousElementSibling, "who").focus();
    } else {
      row.remove();
    }
    edited();
  });

  requestAnimationFrame(() => (list.scrollTop = list.querySelector(".at-fault")?.offsetTop ?? list.scrollHeight));

  return {
    all: () =>
      [...list.children].map((row) => Object.fromEntries(FIELDS.map((name) => [name, field(row, name).value]))),
    add(line) {
      const row = newRow();
      for (const name of FIELDS) field(row, name).value = line[name];
      list.append(row);
      list.scrollTop = list.scrollHeight;
      edited();
    },
    /** Takes lines in the engine's notation. */
    write(written) {
      while (list.children.length > written.length) list.lastElementChild.remove();
      written.forEach(({ challenger, bid, result, skull, left }, at) => {
        const row = list.children[at] ?? list.appendChild(newRow());
        const outcome = left ? "left" : [result, skull].filter(Boolean).join("-");
        const line = { who: left ?? challenger, bid, outcome };
        for (const name of FIELDS) field(row, name).value = line[name] ?? "";
      });
      renumber();
      list.scrollTop = list.scrollHeight;
    },

    /** The last line as the list shows it, to echo where the eyes are. */
    lastInWords() {
      const row = list.lastElementChild;
      if (!row) return "";
      const words = FIELDS.map((name) => field(row, name)).map((each) => each.selectedOptions?.[0]?.text ?? each.value);
      const withoutSeats = words.map((word) => word.replace(/\b\d /, ""));
      return `${list.children.length}. ${withoutSeats.filter(Boolean).join(" · ")}`;
    },
    removeLast() {
      if (!list.lastElementChild) return;
      list.lastElementChild.remove();
      edited();
    },
    flag({ faultLine, clueLines, problem }) {
      [...list.children].forEach((row, at) => {
        row.classList.remove("unchecked");
        row.classList.toggle("at-fault", at + 1 === faultLine);
        row.classList.toggle("is-clue", clueLines.includes(at + 1));
        row.querySelector(".line-note").textContent = at + 1 === faultLine ? problem : "";
      });
    },
  };
}
