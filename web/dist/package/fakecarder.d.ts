import { FakeCarder } from "./types/library/index";

export = FakeCarder;
