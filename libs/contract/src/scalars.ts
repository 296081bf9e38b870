/** @asType integer */
export type Integer = number;

/** @format uuid */
export type Id = string;

/** @format date-time */
export type Time = string;
