/** "a" or "an", for a name in camel case. One that starts with an acronym is read letter by letter. */
export function articleOf(name: string): string {
  return /^([AEFHILMNORSX][A-Z\d]|[AEIO]|U[^A-Zns])/.test(name) ? 'an' : 'a';
}

export function withArticle(name: string): string {
  return `${articleOf(name)} ${name}`;
}
