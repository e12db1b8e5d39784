// The argument is "D" (display) or "I" (inline), then TeX. The result is MathML, or a mistake as JSON.
globalThis.call = (argument) => {
  const tex = argument.slice(1);
  try {
    return temml.renderToString(tex, { displayMode: argument[0] === "D", throwOnError: true, wrap: "tex", maxSize: [100, 1000] });
  } catch (error) {
    return JSON.stringify({ message: error.name === "ParseError" ? error.message : "", position: error.position ?? -1 });
  }
};

// Temml compiles its token pattern for every formula and macro. In goja that is slow, and the pattern
// misses characters beyond U+FFFF. This scanner stands in for it, and gives it only the rare tokens.
globalThis.RegExp = ((NativeRegExp) => {
  const isLetter = (code) => (code >= 64 && code <= 90) || (code >= 97 && code <= 122); // @ counts
  const isSpace = (code) => code === 32 || code === 10 || code === 9 || code === 13;
  const isAccent = (code) => code >= 0x300 && code <= 0x36f;
  let pattern;

  class Scanner {
    lastIndex = 0;

    // Temml reads group 6 as a command, else group 3 as a character, else the token is a space.
    exec(input) {
      const index = this.lastIndex;
      const code = input.charCodeAt(index);
      let end = index + 1;
      if (code === 92) {
        while (isLetter(input.charCodeAt(end))) end++;
        const command = input.slice(index, end);
        if (end === index + 1 || command === "\\verb") return this.execPattern(input);
        while (isSpace(input.charCodeAt(end))) end++;
        this.lastIndex = end;
        return { index, 6: command };
      }
      if (isSpace(code)) {
        while (isSpace(input.charCodeAt(end))) end++;
        this.lastIndex = end;
        return { index };
      }
      if (code >= 0xd800 && code <= 0xdbff) end++;
      else if (code < 33 || code > 0x2027) return this.execPattern(input);
      while (isAccent(input.charCodeAt(end))) end++;
      this.lastIndex = end;
      return { index, 3: input.slice(index, end) };
    }

    execPattern(input) {
      pattern.lastIndex = this.lastIndex;
      const match = pattern.exec(input);
      this.lastIndex = pattern.lastIndex;
      return match;
    }
  }

  return function RegExpOrScanner(source, flags) {
    if (typeof source !== "string" || !source.includes("\\\\verb")) return new NativeRegExp(source, flags);
    pattern ??= new NativeRegExp(source, flags);
    return new Scanner();
  };
})(RegExp);
