// A link, or a form that an earlier visit stored, may name a bot by its level. game/rules/ladder.py has the table.

/** @type {(level: string, strength?: string) => string} A level that does not exist is given back, for Python to refuse. */
export const stepOf = (level, strength = "4") =>
  String(
    (level.toLowerCase() === "hard" ? STRENGTH_STEPS[Number(strength) - 1] : LEVEL_STEPS[level.toLowerCase()]) ?? level,
  );
