"""State alignment: the first step at which a solution's variables stop matching the reference solution's state.

The solution's variable names, data structures and encodings are unknown. They are inferred from *samples*, short tests
that are traced together with the counterexample. Throughout, *expected* means the reference solution's side, and
*actual* the solution's. The modules, in the order of the data flow:

    tracing            runs the samples, and traces the solution on them and on the counterexample
    reference_trace    records the reference solution's state after each step
    loops              detects the solution's turn loop, and splits a trace into its iterations
    projections        flattens a variable of either side into tables of integers
    series             arranges each projection as a time series with one item for each turn
    encoding           infers how the solution indexes and encodes an expected projection
    mapping            finds which actual projection holds which expected one, at which statement and phase
    always_divergent   adds the mappings that a fault in every turn hides from `mapping`
    mismatches         discards mappings whose mismatches are benign, and orders the counterexample's mismatches
    aligner            runs all the above, and returns a `TraceAlignment`
    window             retraces the mismatching turn statement by statement, to find the step and the phase
    blame              ranks the lines that may have written the wrong value
    termination        detects a turn loop that ends too early or too late
    diagnosis          turns an alignment into a `FaultLocation`

Solutions are run only in `tracing`. A *step* is one execution of a phase by the reference solution, given by its index.
"""
