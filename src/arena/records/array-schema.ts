import { z } from "zod";

/**
 * Like `z.array`, but it stops at the first bad element. Zod's own describes every one, which takes seconds and
 * gigabytes for a file of a few megabytes.
 */
export function arrayOf<Element>(element: z.ZodType<Element>): z.ZodType<Element[]> {
  return z.array(z.unknown()).transform((items, context) => {
    const elements: Element[] = [];
    for (const [index, item] of items.entries()) {
      const parsed = element.safeParse(item);
      if (!parsed.success) {
        const [{ path, message }] = parsed.error.issues;
        context.addIssue({ code: "custom", path: [index, ...path], message });
        return z.NEVER;
      }
      elements.push(parsed.data);
    }
    return elements;
  });
}
