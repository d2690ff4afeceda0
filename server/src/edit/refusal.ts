/** The cause for which no change set is made. */
export class PlanRefusal extends Error {}
