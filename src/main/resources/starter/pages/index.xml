<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page title="home">
  <content>
    <h1>Your site is running</h1>
    <p class="lead">This page is <code>pages/index.xml</code>. Change it, and see what happens.</p>
    <div class="cards">
      <section>
        <h2>Write</h2>
        <p>Each file in <code>pages/</code> is a page, like <a href="/about">this one</a>.</p>
      </section>
      <section>
        <h2>Style</h2>
        <p><code>xsl/site.xsl</code> generates the HTML, and <code>public/style.css</code> styles it.</p>
      </section>
      <section>
        <h2>Translate</h2>
        <p>Menus and titles take their text from <code>strings/</code>, one file for each language.</p>
      </section>
    </div>
  </content>
</page>
