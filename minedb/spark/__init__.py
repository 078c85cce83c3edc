"""The same steps on Apache Spark, which only schedules them and moves rows between shards."""
