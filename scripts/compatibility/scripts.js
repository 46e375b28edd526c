// Scripts' paths go in; each feature in them that is too new comes out, with its path and line.
// TypeScript's checker tells whose member a name is, so that `Map.groupBy` is told from a `groupBy` of our own.

import { parse } from "acorn";
import ts from "typescript";

import { data, isLacking } from "./support.js";

const ECMASCRIPT = 2022; // the last edition whose syntax Safari 16.4 has whole
const { builtins } = data.javascript;
const owners = { ...builtins.Intl, ...builtins, ...data.api };
const memberOf = (owner, name) => (owner && Object.hasOwn(owner, name) ? owner[name] : owner?.[`${name}_static`]);
const everyMember = (name) => Object.values(owners).map((owner) => memberOf(owner, name));

// `MapConstructor` and `ReadonlyArray` are TypeScript's names for parts of `Map` and `Array`.
function ownerOf(declaration) {
  const named = ts.findAncestor(declaration.parent, (node) => node.name);
  return owners[named?.name.text.replace(/^Readonly|\B(Constructor|Object)$/g, "")];
}

function featuresNamed(node, program, ownNames) {
  const { parent, text: name } = node;
  const checker = program.getTypeChecker();
  const isUnpacked = ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === node;
  const isMember = isUnpacked || (ts.isPropertyAccessExpression(parent) && parent.name === node);
  const symbol = isUnpacked
    ? checker.getTypeAtLocation(parent.parent).getProperty(name)
    : checker.getSymbolAtLocation(node);
  const declarations = symbol?.declarations ?? [];
  if (declarations.some((each) => !program.isSourceFileDefaultLibrary(each.getSourceFile()))) return [];
  if (!isMember) return [memberOf(owners, name), memberOf(data.api, name), memberOf(data.api.Window, name)];
  const exact = declarations.map((each) => memberOf(ownerOf(each), name)).filter(Boolean);
  if (exact.length) return exact;
  // With no type to go by, a name that is only read is most often a field of our own JSON.
  const isCalled = parent.parent.expression === parent && ts.isCallExpression(parent.parent);
  const isBrowsers = declarations.length > 0 || (isCalled && !ownNames.has(name));
  return isBrowsers ? [memberOf(owners, name), ...everyMember(name)] : [];
}

function isEventName(node) {
  return (
    ts.isStringLiteral(node) &&
    node.parent.arguments?.[0] === node &&
    /addEventListener$/.test(node.parent.expression.getText())
  );
}

function* nodesOf(node) {
  yield node;
  for (const child of node.getChildren()) yield* nodesOf(child);
}

function syntaxFaults(file) {
  try {
    parse(file.text, { ecmaVersion: ECMASCRIPT, sourceType: "module" });
    return [];
  } catch (error) {
    return [{ path: file.fileName, line: error.loc.line, name: `this syntax (${error.message})` }];
  }
}

export function lackingInScripts(paths) {
  const options = {
    allowJs: true,
    target: ts.ScriptTarget.ESNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    types: [],
  };
  const program = ts.createProgram(paths, options);
  program.getTypeChecker(); // which gives every node its parent
  const files = paths.map((path) => program.getSourceFile(path));
  const nodes = files.flatMap((file) => [...nodesOf(file)]);
  const ownNames = new Set(
    nodes.filter((node) => node.name && !ts.isPropertyAccessExpression(node)).map((node) => node.name.text),
  );
  const found = files.flatMap(syntaxFaults);
  for (const node of nodes) {
    const isEvent = isEventName(node);
    if (!isEvent && !ts.isIdentifier(node)) continue;
    if (!isLacking(isEvent ? everyMember(`${node.text}_event`) : featuresNamed(node, program, ownNames))) continue;
    const file = node.getSourceFile();
    found.push({
      path: file.fileName,
      line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1,
      name: node.text,
    });
  }
  return found;
}
