<page document="data/book.xml" stylesheet="xsl/docbook/html/docbook.xsl"><param name="q"/></page>
