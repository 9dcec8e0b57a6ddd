//! The manual is run: each command of a `console` block must print the lines shown under it, in
//! order. A line that is only `…` stands for any that are left out.

use crate::desk::*;

#[test]
fn every_command_in_the_manual_prints_what_the_manual_shows() {
    let mut commands = 0;
    for page in files("docs", ".md").into_iter().chain(["README.md".into()]) {
        let (desk, text) = (Desk::new(), std::fs::read_to_string(&page).unwrap());
        for block in text.split("```").skip(1).step_by(2) {
            // A block that starts with a comment naming a file is that file.
            if let Some((name, body)) = block
                .strip_prefix("toml\n# ")
                .and_then(|rest| rest.split_once('\n'))
                .filter(|(name, _)| name.ends_with(".toml"))
            {
                desk.write(name, body);
            }
            for example in
                block.strip_prefix("console").into_iter().flat_map(|block| block.split("\n$ alienist ").skip(1))
            {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let ran = desk.run(command);
                let printed = ran.out + &ran.err;
                assert!(ran.code == 0 || shown.contains("FAILED") || shown.contains("error"), "{command}\n{printed}");
                let mut lines = printed.lines();
                for line in shown.lines().filter(|line| line.trim() != "…") {
                    assert!(
                        lines.any(|real| real.trim_end() == line),
                        "{}: `{command}` does not print\n{line}\nbut\n{printed}",
                        page.display()
                    );
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 20);
}

#[test]
fn the_manual_names_every_key_of_the_format() {
    let manual: String = files("docs", ".md").iter().map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let mut open = vec![serde_json::from_str::<serde_json::Value>(&Desk::new().ok("schema")).unwrap()];
    let mut missing = std::collections::BTreeSet::new();
    while let Some(value) = open.pop() {
        let keys = value["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
        let is_named = |key: &&String| {
            ["`", ".", " "]
                .iter()
                .any(|before| ["`", ".", " ="].iter().any(|after| manual.contains(&format!("{before}{key}{after}"))))
        };
        missing.extend(keys.filter(|key| !is_named(key)).cloned());
        open.extend(
            value
                .as_object()
                .into_iter()
                .flat_map(|inner| inner.values())
                .chain(value.as_array().into_iter().flatten())
                .cloned(),
        );
    }
    assert!(missing.is_empty(), "{missing:?}");
}
