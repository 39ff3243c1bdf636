"""What the oldest supported browsers lack. Every browser test runs without it."""

TOO_NEW = [
    "AbortSignal.any",
    "AbortSignal.timeout",
    "Array.fromAsync",
    "Array.prototype.toReversed",
    "Array.prototype.toSorted",
    "Array.prototype.toSpliced",
    "Element.prototype.checkVisibility",
    "HTMLElement.prototype.showPopover",
    "HTMLFormElement.prototype.requestSubmit",
    "HTMLInputElement.prototype.showPicker",
    "Map.groupBy",
    "Object.groupBy",
    "OffscreenCanvas",
    "Promise.withResolvers",
    "Set.prototype.difference",
    "Set.prototype.intersection",
    "Set.prototype.union",
    "URL.canParse",
    "requestIdleCallback",
]
PLAYWRIGHT_NEEDS = {"Element.prototype.checkVisibility"}
WITHOUT_THEM = "".join(f"delete window.{name};" for name in TOO_NEW if name not in PLAYWRIGHT_NEEDS)
