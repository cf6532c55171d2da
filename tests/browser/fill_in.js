// Open an action's form from the Rules tab, fill it in, and send it. Resolves to what it showed, and what went wrong, if anything.
async ({ seat, command, values }) => {
  const { state } = await import("/js/store.js");
  const { refresh } = await import("/js/sync.js");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const moment = () => new Promise((resolve) => setTimeout(resolve, 2));

  Object.assign(state, { seat, version: "", outcome: null });
  while (!state.version) await refresh();
  const declared = state.actions.find((action) => action.command === command);
  const opener = () => all(".action-row").find((row) => row.lastChild.ariaLabel === `Help with ${command}`);
  for (const chapter of all(".chapters button")) if (!opener()) chapter.click();
  opener().querySelector("button").click();
  while (!document.querySelector("dialog")) await moment();
  const dialog = document.querySelector("dialog");
  const named = (name) => all(`[name="${name}"]`, dialog);
  const enter = (control, value) => {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };

  const held = new FormData(dialog.querySelector("form"));
  const shown = Object.fromEntries([...held.keys()].map((name) => [name, held.getAll(name)]));
  const names = all("[name]", dialog).map(({ name }) => (name.startsWith("leg-") ? "legs" : name));
  const hasOdds = dialog.textContent.includes("What are the odds?");

  for (const [name, value] of values) {
    const [first] = named(name);
    if (name === "legs") {
      for (const [n, leg] of value.entries()) {
        if (n) dialog.querySelector(".leg ~ button").click();
        enter(named("leg-place")[n], leg.split(":")[0]);
        enter(named("leg-time")[n], leg.split(":")[1]);
      }
    } else if (["checkbox", "radio"].includes(first.type)) {
      for (const box of named(name)) {
        const wanted = typeof value === "boolean" ? value : [value].flat().includes(box.value);
        // A box that is empty already is ticked and unticked, to say no.
        if (value === false && !box.checked) box.click();
        if (box.checked !== wanted && (wanted || box.type === "checkbox")) box.click();
      }
    } else if (first.placeholder === "Differs" && value.length === 0) enter(first, "none");
    else enter(first, [value].flat().join(first.type === "textarea" ? "\n" : ", "));
    while (dialog.ariaBusy === "true") await moment();
  }
  dialog.querySelector("[type=submit]").click();
  while (dialog.ariaBusy === "true") await moment();
  const fault = dialog.open ? dialog.querySelector(".complaint").textContent || "The form was not sent." : null;
  dialog.remove();
  return { fault, shown, names, hasOdds, declared, lines: state.outcome?.answer?.lines };
};
