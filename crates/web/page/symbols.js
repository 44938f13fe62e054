// A shape for each colour, for players who can't tell the colours apart.

/** Outlines in a square from -10 to 10. Later colours show their number. */
export const SYMBOLS = [
  "M0-8A8 8 0 1 0 0 8 8 8 0 1 0 0-8z",
  "M0-9 10 8H-10z",
  "M-7-7H7V7H-7z",
  "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3z",
  "M0-10 2.9-3.4 10-2.7 4.7 2.1 6.2 9.1 0 5.5-6.2 9.1-4.7 2.1-10-2.7-2.9-3.4z",
  "M0-10 8 0 0 10-8 0z",
  "M-10-3H10V3H-10z",
  "M0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9zM0-5A5 5 0 1 1 0 5 5 5 0 1 1 0-5z",
  "M-8-9H8L-8 9H8z",
  "M4-9A9 9 0 1 0 4 9 11 11 0 0 1 4-9z",
  "M-3-10H3V10H-3z",
  "M-10-7 0 1 10-7V0L0 8-10 0z",
];

/** The width of the square that a symbol is drawn in. */
export const SYMBOL_SIZE = 20;
