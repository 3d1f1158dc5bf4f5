<page><param name="q"/></page>
