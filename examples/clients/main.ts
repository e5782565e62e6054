// node main.js CONTRACT ACTION...

import { Employee } from "./employee.js";

const [contract, ...actions] = process.argv.slice(2);
const employee = new Employee(contract);
for (const action of actions) {
  const decision = await employee.admit({ action });
  console.log([decision.effect, ...decision.reasons.map((reason) => reason.message)].join(": "));
}
