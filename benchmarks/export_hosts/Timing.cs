// Prints the nanoseconds of a step, in the best round. It fails if a step allocates.
using System;
using System.Diagnostics;
using System.IO;

static class Timing {
    static int Main() {
        byte[] bytes = File.ReadAllBytes("inputs.bin");
        var rows = new double[bytes.Length / 8 / GuardMind.Inputs][];
        for (int row = 0; row < rows.Length; row++) {
            rows[row] = new double[GuardMind.Inputs];
            Buffer.BlockCopy(bytes, row * 8 * GuardMind.Inputs, rows[row], 0, 8 * GuardMind.Inputs);
        }
        var mind = new GuardMind();
        var selected = new bool[GuardMind.Modules];
        var clock = Stopwatch.StartNew();
        mind.Step(rows[0], selected);
        double best = double.MaxValue;
        long allocated = 0;
        for (int round = 0; round < 30; round++) {
            // The first round compiles the code, which allocates.
            if (round == 1) allocated = GC.GetAllocatedBytesForCurrentThread();
            clock.Restart();
            foreach (double[] inputs in rows) mind.Step(inputs, selected);
            best = Math.Min(best, clock.ElapsedTicks * 1e9 / Stopwatch.Frequency / rows.Length);
        }
        if (GC.GetAllocatedBytesForCurrentThread() != allocated) return 1;
        Console.WriteLine((long)best);
        return 0;
    }
}
