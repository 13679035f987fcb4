import { Dealer } from "./types/library/index";

export = Dealer;
