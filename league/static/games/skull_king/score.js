// Adds the pad up, so that totals show at once and without Wi-Fi. Whether a deal is possible is
// for the engine, and a test holds these sums equal to the engine's.

/** @typedef {{ scoring: string, bonusOnMiss: boolean, mayBeShort: boolean }} Options */
/** @typedef {{ bid: number | null, tricks: number | null, bonus: number, extra: number, cannonball?: boolean }} Hand */
/** @typedef {Hand & { bid: number, tricks: number }} WholeHand */
/** @typedef {{ scores: number[] | null, totals: number[] | null }} Sums */

/**
 * @param {Hand} hand
 * @returns {hand is WholeHand}
 */
const isWhole = (hand) => [hand.bid, hand.tricks, hand.bonus, hand.extra].every(Number.isInteger);

/**
 * @param {WholeHand} hand
 * @param {number} cards
 * @param {Options} options
 */
export function score({ bid, tricks, bonus, extra, cannonball }, cards, { scoring, bonusOnMiss }) {
  const off = Math.abs(bid - tricks);
  let share = off ? 0 : 1;
  let forTheBid;
  if (scoring === "rascal") {
    if (off === 1 && !cannonball) share = 0.5;
    forTheBid = (cannonball ? 15 : 10) * cards * share;
  } else if (bid === 0) {
    forTheBid = (off ? -10 : 10) * cards;
  } else {
    forTheBid = off ? -10 * off : 20 * bid;
  }
  return forTheBid + (bonusOnMiss ? bonus : Math.floor(bonus * share)) + extra;
}

/**
 * Each deal's `scores`, and the `totals` after it for as long as every deal so far is whole.
 * @param {{ cards: number, hands: Hand[] }[]} deals
 * @param {Options} options
 * @returns {Sums[]}
 */
export function addUp(deals, options) {
  /** @type {number[] | null} */
  let totals = deals[0].hands.map(() => 0);
  return deals.map(({ cards, hands }) => {
    const scores = hands.every(isWhole) ? hands.map((hand) => score(hand, cards, options)) : null;
    totals = totals && scores && totals.map((total, seat) => total + scores[seat]);
    return { scores, totals };
  });
}

/**
 * What the players without a count must have taken, if the sum leaves no choice. Else null.
 * @param {(number | null)[]} tricks
 * @param {number} cards
 * @param {Options} options
 */
export function forcedTricks(tricks, cards, { mayBeShort }) {
  const left = cards - tricks.map((taken) => taken ?? 0).reduce((sum, taken) => sum + taken, 0);
  const waiting = tricks.filter((taken) => taken === null).length;
  // A sea monster, or Graybeard, can leave a trick to no player.
  return waiting && (left === 0 || (left > 0 && waiting === 1 && !mayBeShort)) ? left : null;
}
