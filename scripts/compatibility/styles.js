// A style sheet's text goes in; each feature in it that is too new comes out, with its line.

import { parse, walk } from "css-tree";

import { data, isLacking, isSupported } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const functions = [types, ...Object.values(types)];

function propertyIsLacking({ property }, block) {
  const hasPrefixedTwin = block?.children.some((other) => other.property === `-webkit-${property}`);
  return isLacking([properties[property]]) && !(hasPrefixedTwin && isSupported(properties[property], "-webkit-"));
}

function lackingName(node, { declaration, block, rule, atrule }) {
  const ifLacking = (features, name = node.name) => isLacking(features) && name;
  switch (node.type) {
    case "Declaration":
      return propertyIsLacking(node, block) && node.property;
    case "Identifier":
      return ifLacking([properties[declaration?.property]?.[node.name]], `${declaration?.property}: ${node.name}`);
    case "Function":
      return ifLacking(
        functions.map((group) => group[node.name]),
        `${node.name}()`,
      );
    case "Dimension":
      return ifLacking([types.length[node.unit]], `the unit ${node.unit}`);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return !node.name.startsWith("-") && ifLacking([selectors[node.name]], `:${node.name}`);
    case "Atrule":
      return ifLacking([atRules[node.name]], `@${node.name}`) || (rule && ifLacking([selectors.nesting], "nesting"));
    case "Feature":
      return ifLacking([atRules[atrule.name]?.[node.name]], `@${atrule.name} (${node.name})`);
    case "Rule":
      return rule && ifLacking([selectors.nesting], "nesting");
    default:
      return false;
  }
}

export function lackingInStyles(text) {
  const found = [];
  const onParseError = (error) => found.push({ line: error.line, name: `what cannot be parsed (${error.message})` });
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const name = lackingName(node, this);
    if (name) found.push({ line: node.loc.start.line, name });
  });
  return found;
}
