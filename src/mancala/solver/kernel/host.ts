/** Called now and then in a search. It throws if the job's time is up. */
export declare function checkTime(): void;
