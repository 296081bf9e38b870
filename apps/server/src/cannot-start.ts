/** Its message is one sentence for whoever runs the service. */
export class CannotStart extends Error {}
