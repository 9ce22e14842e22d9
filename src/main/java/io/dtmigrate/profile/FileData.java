package io.dtmigrate.profile;

import io.dtmigrate.link.ObjectId;
import io.dtmigrate.rehearse.DataFolder;
import io.dtmigrate.settings.Profile;
import io.dtmigrate.settings.Settings;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The rows of a folder of files, on which the project is built as {@code rehearse} builds it. */
public record FileData(List<Path> inputs, Path folder) implements ProjectData {
    @Override
    public Optional<ZoneId> zone(Consumer<String> problems) {
        return Optional.empty();
    }

    @Override
    public Map<ObjectId, Profile.Source> columns(List<ObjectId> tables, Settings settings, Consumer<String> problems) {
        return new DataFolder(inputs, settings, folder).columns(tables, problems);
    }

    @Override
    public List<Answer> answers(List<String> queries, Settings settings, Consumer<String> problems) {
        return new DataFolder(inputs, settings, folder)
                .answers(
                        queries,
                        row -> new Answer(row.stream().map(Long::valueOf).toList(), null),
                        Answer::failed,
                        problems);
    }
}
