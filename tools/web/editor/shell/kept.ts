// Small preferences in the browser's storage. Without storage, they last until the page is reloaded.

export function recall<Value extends object>(key: string, defaults: Value): Value {
  try {
    return { ...defaults, ...(JSON.parse(localStorage.getItem(`wildkeep.editor ${key}`) ?? "{}") as Partial<Value>) };
  } catch {
    return defaults;
  }
}

export function keep(key: string, value: object): void {
  try {
    localStorage.setItem(`wildkeep.editor ${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
