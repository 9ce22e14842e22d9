package io.dtmigrate.target.singdata;

import io.dtmigrate.schedule.JobRunner;
import io.dtmigrate.target.Target;

/** Singdata Lakehouse. */
public final class Singdata {
    public static final Target TARGET = new Target(
            "singdata",
            SingdataQueries.DIALECT,
            SingdataQueries.TARGET,
            new SingdataDdl(),
            JobRunner.CZ_CLI,
            false,
            new Target.Sample("clickzetta_sample_data.tpch_100g", 100));

    private Singdata() {}
}
