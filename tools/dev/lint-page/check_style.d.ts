// The parts of Node.js and of css-tree that check_style.js uses. Debian has no declarations for css-tree.
declare const process: { argv: string[]; exitCode: number };

declare module "fs" {
  export function readFileSync(path: string, encoding: "utf8"): string;
}

declare module "css-tree" {
  export interface Node {
    type: string;
  }
  export interface Declaration extends Node {
    property: string;
    value: Node;
    loc: { start: { line: number } };
  }
  export function parse(
    text: string,
    options: { positions: boolean; onParseError(error: { line: number; message: string }): void },
  ): Node;
  export function walk(tree: Node, options: { visit: "Declaration"; enter(node: Declaration): void }): void;
  export function generate(tree: Node): string;
  export const lexer: { matchProperty(property: string, value: string): { error: Error | null } };
}
