package preview_test

import (
	"net/http"
	"os"
	"testing"
	"time"
)

const usesShared = "# A\n\n```calc\nuse \"/data/shared.calc\"\n```\n\n{{ x }}\n"

// Each save is followed by one of another file, whose build must be the very next.
func TestOneBuildForEachWayToSave(t *testing.T) {
	d := serve(t, files{"a.md": "# A", "marker.md": "# Marker", "public/index.html": "old", "serve.log": ""})
	for name, save := range map[string]func(text string){
		"in place": func(text string) { d.write("a.md", text) },
		"by rename": func(text string) {
			d.write("a.md.Xy12ab", text)
			d.rename("a.md.Xy12ab", "a.md")
		},
		"as Vim does": func(text string) {
			d.write(".a.md.swp", "swap")
			d.write("4913", "")
			d.remove("4913")
			d.rename("a.md", "a.md~")
			d.write("a.md", text)
			d.must(os.Chmod(d.path("a.md"), 0o600))
			d.remove("a.md~")
		},
		"with a pause while it is empty": func(text string) {
			d.write("a.md", "")
			time.Sleep(20 * time.Millisecond)
			d.write("a.md", text)
		},
	} {
		save("# Saved " + name)
		d.expectBuild("a.md")
		d.expect("a/", http.StatusOK, "Saved "+name)

		for _, ignored := range []string{".a.md.swp", "a.md~", "#a.md#", "a.md.tmp", "public/index.html", "public/new/page.md", "serve.log"} {
			d.write(ignored, name)
		}
		d.write("marker.md", "# After "+name)
		d.expectBuild("marker.md")
	}
}

func TestFollowsFoldersAsTheyComeAndGo(t *testing.T) {
	d := serve(t, files{"content/a.md": "# A"})
	d.write("content/new/deep/b.md", "# Born")
	d.expect("new/deep/b/", http.StatusOK, "Born")
	d.write("content/new/deep/b.md", "# Edited")
	d.expect("new/deep/b/", http.StatusOK, "Edited")

	d.rename("content/new", "content/moved")
	d.expect("moved/deep/b/", http.StatusOK, "Edited")
	d.expect("new/deep/b/", http.StatusNotFound, "")
	d.write("content/moved/deep/b.md", "# Edited again")
	d.expect("moved/deep/b/", http.StatusOK, "Edited again")

	d.remove("content")
	d.write("content/c.md", "# Checked out")
	d.expect("c/", http.StatusOK, "Checked out")
	d.expect("a/", http.StatusNotFound, "")
	d.write("content/c.md", "# Still watched")
	d.expect("c/", http.StatusOK, "Still watched")
}

func TestFollowsDataSettingsAndStaticFiles(t *testing.T) {
	d := serve(t, files{
		"a.md": usesShared, "data/shared.calc": `x = table("x.csv")[0].x`, "data/x.csv": "name,x\nfirst,111\n", "static/note.txt": "one",
	})
	d.expect("a/", http.StatusOK, ">111<")
	d.write("data/x.csv", "name,x\nfirst,222\n")
	d.expect("a/", http.StatusOK, ">222<")
	d.write("data/shared.calc", "x = 333")
	d.expect("a/", http.StatusOK, ">333<")
	d.write("site.toml", `title = "Retitled"`)
	d.expect("a/", http.StatusOK, "Retitled")
	d.expect("note.txt", http.StatusOK, "one")
	d.write("static/note.txt", "two")
	d.expect("note.txt", http.StatusOK, "two")
}

func TestFollowsTemplatesThatAppearLater(t *testing.T) {
	for _, content := range []string{"content/", ""} {
		d := serve(t, files{content + "a.md": "# A"})
		d.write("templates/essay.html", "<p>Own {{ .Page.Title }}")
		d.expect("a/", http.StatusOK, "<p>Own A")
		d.write("templates/essay.html", "<p>Changed")
		d.expect("a/", http.StatusOK, "<p>Changed")
		d.remove("templates")
		d.expect("a/", http.StatusOK, "<h1")
	}
}

func TestFollowsLinksWithinTheSite(t *testing.T) {
	d := newDesk(t, files{"a.md": usesShared, "data/one.calc": "x = 111", "elsewhere/two.calc": "x = 333"})
	if err := os.Symlink("one.calc", d.path("data/shared.calc")); err != nil {
		t.Skip("no symbolic links: ", err)
	}
	d.serve(".").write("data/one.calc", "x = 222")
	d.expect("a/", http.StatusOK, ">222<")
	d.remove("data/shared.calc")
	d.must(os.Symlink("../elsewhere/two.calc", d.path("data/shared.calc")))
	d.expect("a/", http.StatusOK, ">333<")
	d.write("elsewhere/two.calc", "x = 444")
	d.expect("a/", http.StatusOK, ">444<")

	d.must(os.Symlink("elsewhere", d.path("alias")))
	d.write("elsewhere/b.md", "# Twice")
	d.expect("alias/b/", http.StatusOK, "Twice")
	d.write("elsewhere/b.md", "# Edited")
	d.expect("alias/b/", http.StatusOK, "Edited")
	d.expect("elsewhere/b/", http.StatusOK, "Edited")
}

func TestOneFileWatchesOnlyWhatItReads(t *testing.T) {
	d := newDesk(t, files{"a.md": usesShared, "data/other.calc": ""}).serve("a.md")
	d.write("unrelated.md", "# Unrelated")
	d.write("downloads/unrelated.md", "# Unrelated")
	d.write("data/shared.calc", "x = 111")
	d.expectBuild("data/shared.calc")
	d.expect("", http.StatusOK, ">111<")
}
