import talefold from "./talefold.js";

export const { Carder, Dealer, FakeCarder, mount, play } = talefold;
export default talefold;
