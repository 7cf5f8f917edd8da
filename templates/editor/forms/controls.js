// Which control each kind of value gets. A kind that is not listed gets a box to type in.

import { dataControl, listControl, mapControl, recordControl } from "./collections.js";
import { choiceControl, flagControl, numberControl, textControl } from "./inputs.js";
import { measureControl, sequenceControl, sizeControl } from "./measures.js";
import { listedControl, pickedControl } from "./named.js";
import { colorControl, paintControl } from "./paints.js";

/** @import { Control, Field, Wiring } from "./values.js" */

/** @type {Record<string, (field: Field, wiring: Wiring) => Control>} */
export const CONTROLS = {
  text: textControl,
  expression: textControl,
  flag: flagControl,
  number: numberControl,
  whole: numberControl,
  length: numberControl,
  choice: choiceControl,
  range: measureControl,
  box: measureControl,
  padding: measureControl,
  corners: measureControl,
  offset: measureControl,
  size: sizeControl,
  color: colorControl,
  paint: paintControl,
  font: pickedControl,
  icon: pickedControl,
  picture: pickedControl,
  template: listedControl,
  component: listedControl,
  file: listedControl,
  list: (field, wiring) => (field.part ? listControl : sequenceControl)(field, wiring),
  map: mapControl,
  record: recordControl,
  data: dataControl,
  other: (field, wiring) => (field.choices ? choiceControl : dataControl)(field, wiring),
};

/** @type {(field: Field, wiring: Wiring) => Control} */
export const makeControl = (field, wiring) => (CONTROLS[field.kind] ?? textControl)(field, wiring);
