/** The gates, events and parameters that a model defines, and what a name means where it is used. */
import { type InputError, quote } from "../../../common/errors.js";
import { type CommonCauseGroup, readGroup } from "./common-cause.js";
import { attribute, checkChildCount, type Element, mistake, placeOf, tagOf } from "./xml.js";

/** Gates, basic events and house events share their names. Parameters and common-cause groups have their own. */
type Namespace = "events" | "parameters" | "groups";

/** A fault tree, a component, or the whole model. The whole model also lists everything that is public. */
class Scope {
  readonly events = new Map<string, Element>();
  readonly parameters = new Map<string, Element>();
  readonly groups = new Map<string, Element>();
  readonly inner = new Map<string, Scope>();

  /** `prefix` is the path to it, with a dot after each container. */
  constructor(readonly prefix: string) {}

  find(namespace: Namespace, name: string): Element | undefined {
    const own = this[namespace].get(name);
    const dot = name.indexOf(".");
    if (own || dot < 0) return own;
    return this.inner.get(name.slice(0, dot))?.find(namespace, name.slice(dot + 1));
  }
}

/** The second is from the files that are written for XFTA. */
const ROOT_TAGS = new Set(["opsa-mef", "open-psa"]);

const DEFINITIONS = new Map<string, { namespace: Namespace; needsBody: boolean }>([
  ["define-gate", { namespace: "events", needsBody: true }],
  ["define-basic-event", { namespace: "events", needsBody: false }],
  ["define-house-event", { namespace: "events", needsBody: false }],
  ["define-parameter", { namespace: "parameters", needsBody: true }],
]);

/** Event trees use gates, but do not change them. */
const EVENT_TREE_LAYER = new Set([
  "define-event-tree",
  "define-initiating-event",
  "define-initiating-event-group",
  "define-consequence",
  "define-consequence-group",
  "define-rule",
]);

const INCLUDE_TAGS = new Set(["include", "xi:include"]);

export class Definitions {
  /** In the files' order. */
  readonly gates: Element[] = [];
  readonly #model = new Scope("");
  readonly #scopes = new Map<Element, Scope>();
  readonly #names = new Map<Element, string>();
  readonly #groupsByMember = new Map<Element, CommonCauseGroup>();

  constructor(roots: readonly Element[]) {
    for (const root of roots) {
      if (!ROOT_TAGS.has(root.tag)) throw mistake(root, `an Open-PSA file starts with <opsa-mef>, not ${tagOf(root)}`);
      this.#readContainer(root, this.#model, false);
    }
  }

  /** Looks in the containers around `user`, innermost first, and then among public names and full paths. */
  find(namespace: Namespace, name: string, user: Element | null = null): Element | undefined {
    for (let around = user; around; around = around.parent) {
      const found = this.#scopes.get(around)?.find(namespace, name);
      if (found) return found;
    }
    return this.#model.find(namespace, name);
  }

  /** Whether this is a definition, in a place where one belongs. */
  has(element: Element): boolean {
    return this.#names.has(element);
  }

  /** The common-cause group that defines this event, if one does. */
  groupOf(element: Element): CommonCauseGroup | undefined {
    return this.#groupsByMember.get(element);
  }

  /** A public definition's name, or a private one's full path. */
  nameOf(element: Element): string {
    return this.#names.get(element) ?? attribute(element, "name");
  }

  /** A cycle starts at a definition, and ends at the reference that leads back to it. */
  cycleError(noun: string, cycle: readonly Element[]): InputError {
    return mistake(cycle[cycle.length - 1], `the ${noun} ${quote(this.nameOf(cycle[0]))} depends on itself`);
  }

  #readContainer(container: Element, scope: Scope, isPrivate: boolean): void {
    for (const element of container.children) {
      const { tag } = element;
      const kind = DEFINITIONS.get(tag);
      if (kind) {
        checkChildCount(element, kind.needsBody ? 1 : 0, 1);
        this.#define(element, kind.namespace, scope, hasPrivateRole(element, isPrivate));
      } else if (tag === "define-CCF-group") {
        this.#defineGroup(readGroup(element), scope, hasPrivateRole(element, isPrivate));
      } else if (tag === "define-fault-tree" || tag === "define-component") {
        const name = attribute(element, "name");
        const inner = scope.inner.get(name) ?? new Scope(`${scope.prefix}${name}.`);
        scope.inner.set(name, inner);
        this.#scopes.set(element, inner);
        this.#readContainer(element, inner, hasPrivateRole(element, isPrivate));
      } else if (tag === "model-data") {
        this.#readContainer(element, scope, isPrivate);
      } else if (!EVENT_TREE_LAYER.has(tag)) {
        const advice = INCLUDE_TAGS.has(tag)
          ? "remove it, and give all the model's files together"
          : "it may change the answer, so it is not skipped";
        throw mistake(element, `${tagOf(element)} is not supported; ${advice}`, "unsupported-construct");
      }
    }
  }

  /** A group is the definition of its members, so they can have no other. */
  #defineGroup(group: CommonCauseGroup, scope: Scope, isPrivate: boolean): void {
    this.#define(group.element, "groups", scope, isPrivate);
    for (const member of group.members) {
      this.#define(member, "events", scope, isPrivate);
      this.#groupsByMember.set(member, group);
    }
  }

  #define(element: Element, namespace: Namespace, scope: Scope, isPrivate: boolean): void {
    const name = attribute(element, "name");
    for (const owner of new Set(isPrivate ? [scope] : [scope, this.#model])) {
      const earlier = owner[namespace].get(name);
      if (earlier) {
        const isMember = [element, earlier].some(({ parent }) => parent?.tag === "members");
        const reason = isMember
          ? "; a common-cause group defines its members, so they can have no other definition"
          : "";
        throw mistake(element, `${quote(name)} is defined already (${placeOf(earlier)})${reason}`);
      }
      owner[namespace].set(name, element);
    }
    this.#names.set(element, isPrivate ? scope.prefix + name : name);
    if (element.tag === "define-gate") this.gates.push(element);
  }
}

function hasPrivateRole(element: Element, inherited: boolean): boolean {
  const role = element.attributes.role?.trim();
  if (role === undefined) return inherited;
  if (role !== "private" && role !== "public")
    throw mistake(element, `a role is private or public, not ${quote(role)}`);
  return role === "private";
}
