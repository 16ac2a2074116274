export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so nothing that a user types is ever read as markup. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const listOf = (items) => `[${items.join(', ')}]`;
