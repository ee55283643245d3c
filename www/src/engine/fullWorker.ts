/** A planning worker with the second module, which has every solver and method. */

import { expose } from "comlink";
import init, { CityPlanner, search } from "../../../pkg/dist/flaneur";
import { plannerOn } from "./serve";

expose(plannerOn({ init, CityPlanner, search }));
