<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page title="not-found">
  <content>
    <h1>Page not found</h1>
    <p>There is nothing at this address. Try the <a href="/">home page</a>.</p>
  </content>
</page>
